"""Play a board many times, and report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from ttm_editor.bots.registry import DEFAULT_BOT
from ttm_editor.engine.playable_board import playable
from ttm_editor.engine.recording.record import Record
from ttm_editor.lab.findings.finding import Finding
from ttm_editor.lab.findings.gameplay_problems import collect_findings
from ttm_editor.lab.findings.worthless_choices import choice_findings
from ttm_editor.lab.running.jobs import GameBatch, Plan, Stage
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.lab.stats.choice_worth import ChoiceWorth, choices_batch, choices_offered
from ttm_editor.lab.stats.summary import Summary
from ttm_editor.lab.stats.tally import RecordCallback, tally_batch

DEFAULT_GAMES = 1000

_MIN_SIDE_GAMES = 200
_GAMES_PER_SIDE_GAME = 20
_MIN_CHOICE_GAMES = 2000
"""Enough to tell that a choice which is seldom made is worth nothing."""


SIDE_GAMES = {
    "skill_random": (DEFAULT_BOT, "random"),
    "skill_heedless": (DEFAULT_BOT, "grab4"),
    "grab1": ("grab1", DEFAULT_BOT),
    "grab2": ("grab2", DEFAULT_BOT),
}
"""The bot in seat 1, and the bot in the other seats."""
_BASELINE_BOTS = {bot for game in SIDE_GAMES.values() for bot in game} - {DEFAULT_BOT}


@dataclass(frozen=True)
class Report:
    summary: Summary
    side_games: Mapping[str, Summary]
    """By the keys of SIDE_GAMES; empty if they were not played."""
    choices: Sequence[ChoiceWorth] = ()
    """Empty if they were not measured."""
    awaits_choices: bool = False
    """It is provisional, but all else in it is final."""

    @cached_property
    def findings(self) -> list[Finding]:
        return [
            *collect_findings(self.summary, self.side_games),
            *choice_findings(self.summary, self.choices),
        ]


def has_only_baseline_bots(config: SimulationConfig) -> bool:
    """Such bots are chosen for speed, so no slower games are played beside them unasked."""
    return _BASELINE_BOTS.issuperset(config.bots)


def simulate(
    config: SimulationConfig,
    games: int,
    *,
    side_games: bool = True,
    choices: bool = False,
    keep: RecordCallback | None = None,
) -> Plan[Report]:
    """Play the games and report. Side games tell how much skill matters, and if leaving early pays.

    With `choices`, further games tell what each choice in the game is worth.
    """
    sides = {}
    if side_games and not has_only_baseline_bots(config):
        for key, (one, others) in SIDE_GAMES.items():
            sides[key] = replace(config, bots=(one, *[others] * (config.players - 1)))
    side_count = min(games, max(_MIN_SIDE_GAMES, games // _GAMES_PER_SIDE_GAME))
    choice_count = min(games, max(_MIN_CHOICE_GAMES, games // _GAMES_PER_SIDE_GAME)) if choices else 0
    batches = [tally_batch(config, range(games), keep)]
    (tally,) = yield Stage(
        batches,
        "Playing",
        games_ahead=side_count * len(sides) + choice_count,
        partial_result=lambda sums: sums[0] and Report(Summary(config, sums[0]), {}),
    )
    summary = Summary(config, tally)
    batches = [tally_batch(side, range(side_count)) for side in sides.values()]
    label = "Playing side games" if sides else "Playing"
    tallies = yield Stage(batches, label, choice_count, partial_result=lambda _: Report(summary, {}))
    played = dict(zip(sides, map(Summary, sides.values(), tallies), strict=True))
    if not choices:
        return Report(summary, played)
    so_far = Report(summary, played, awaits_choices=True)
    batches = [choices_batch(config, range(choice_count))]
    (tally,) = yield Stage(batches, "Measuring the choices", partial_result=lambda _: so_far)
    worths = [ChoiceWorth(choice, tally) for choice in choices_offered(playable(config.board))]
    return Report(summary, played, worths)


def record_game(config: SimulationConfig, number: int) -> Plan[Record]:
    """Play one game again, to watch it. This is a plan because strong bots take seconds for a game."""
    batch = GameBatch(partial(_record_games, config), range(number, number + 1))
    (records,) = yield Stage([batch], "Playing it again")
    record: Record = records[0]
    return record


def _record_games(config: SimulationConfig, games: range) -> list[Record]:
    return list(map(config.record, games))
