"""What each choice in the game is worth: the share of wins that a bot loses when it is denied the choice."""

from dataclasses import dataclass
from functools import cached_property, partial

from ttm_editor.bots.base import Bot
from ttm_editor.bots.denied_bot import Choice, DeniedBot
from ttm_editor.bots.play_game import play_from_seed
from ttm_editor.bots.registry import weights_with
from ttm_editor.bots.strategist import Strategist
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.playable_board import PlayableBoard, playable
from ttm_editor.lab.running.jobs import GameBatch
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.lab.stats.confidence_intervals import (
    MIN_GAMES,
    Estimate,
    RatioSample,
    paired_difference,
    proportion,
)
from ttm_editor.lab.stats.summary import win_sample
from ttm_editor.lab.stats.tally import Tally

CHOICE_LABELS = {
    Choice.DROP: "Dropping",
    Choice.GIVE: "Giving",
    Choice.FACE_UP: "Laying traps face up",
    Choice.BIG_TREASURE: "Taking the big treasure",
}
_WEIGHTS = weights_with({})
_NEGLIGIBLE = 0.01
"""A choice that is surely worth less than this share of wins is worth nothing."""


@dataclass(frozen=True)
class ChoiceWorth:
    choice: Choice
    tally: Tally

    @property
    def label(self) -> str:
        return CHOICE_LABELS[self.choice]

    @property
    def made_rate(self) -> float:
        """The share of games in which the bot makes the choice when it may."""
        return self.tally["made"][self.choice] / self.tally.games

    @cached_property
    def worth(self) -> Estimate:
        """Its share of wins with the choice, less that without."""
        estimate = paired_difference(self.tally[self.choice], proportion)
        assert estimate, "every game gives a sample"
        return estimate

    @property
    def is_worthless(self) -> bool:
        return self.worth.games >= MIN_GAMES and self.worth.high < _NEGLIGIBLE


def choices_offered(board: PlayableBoard) -> list[Choice]:
    lacking = {Choice.GIVE: not board.allows_gifts, Choice.FACE_UP: not board.trap_card.count}
    return [choice for choice in Choice if not lacking.get(choice)]


def choices_batch(config: SimulationConfig, games: range) -> GameBatch:
    return GameBatch(partial(_tally_choices, config), games)


def _tally_choices(config: SimulationConfig, games: range) -> Tally:
    """Play each game with `balanced` bots, and again with the first of them denied each choice."""
    board, tally = playable(config.board), Tally(len(games))
    rivals: list[Bot] = [Strategist(_WEIGHTS) for _ in range(config.players - 1)]
    free, denied = (
        DeniedBot(_WEIGHTS, None),
        {each: DeniedBot(_WEIGHTS, each) for each in choices_offered(board)},
    )

    def wins(bot: Bot, seed: int) -> RatioSample:
        winners = play_from_seed(board, [bot, *rivals], seed, Listener(), is_recorded=False).state.winners
        return win_sample((0 in winners, len(winners)))

    for seed in map(config.game_seed, games):
        free.choices_made.clear()
        with_choice = wins(free, seed)
        tally.counts["made"].update(free.choices_made)
        for choice, bot in denied.items():
            # Only the big treasure sways a bot's route in a game in which it does not make the choice.
            may_differ = choice in free.choices_made or choice is Choice.BIG_TREASURE
            tally.counts[choice][wins(bot, seed) if may_differ else with_choice, with_choice] += 1
    return tally
