"""The expert tries its best few moves out on the engine, against guessed cards and dice."""

from random import Random

from ttm_editor.bots import randomness
from ttm_editor.bots.base import Bot
from ttm_editor.bots.move_planner import MovePlan
from ttm_editor.bots.play_game import give_keys, play_out
from ttm_editor.bots.strategist import Strategist
from ttm_editor.bots.weights import Weights
from ttm_editor.engine.dice_source import DiceSource
from ttm_editor.engine.game import Game
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.pieces import NOWHERE
from ttm_editor.rules.cards import CardKind

_MARGIN = 0.15
"""How much lower than the best a plan's estimated value may be, for it still to be tried."""
_PLANS_PER_STAGE = (6, 3, 2)
"""Successive halving: the stages share the work equally, and the better plans of each go on to the next."""
_WORK = 45_000
"""How many moves one decision's trials may play. Work is counted, not timed, so all machines play alike."""
_PRIOR_TRIALS = 50
"""As how many trials a plan's estimated value counts."""
_USUAL_PACE, _USUAL_BLOCKS = 7, 250
"""Longer moves and larger boards make a trial slower, and so get fewer."""


class Expert(Strategist):
    def __init__(self, weights: Weights, work: int = _WORK) -> None:
        super().__init__(weights)
        self._work = work
        self._trial_bots: list[Strategist] = []

    def plan_move(self, state: GameState) -> MovePlan:
        key = randomness.draw(self.key, state, randomness.TRIALS)
        plans, random = self._candidates(state, key), Random(key)
        tables = self.planner_for(state).tables
        cost = max(tables.pace.mean / _USUAL_PACE, 1) * max(tables.blocks / _USUAL_BLOCKS, 1)
        totals = {plan: _PRIOR_TRIALS * plan.value for plan in plans}
        for size in _PLANS_PER_STAGE:
            del plans[size:]
            work = self._work / len(_PLANS_PER_STAGE) / cost if len(plans) > 1 else 0
            while work > 0:
                # Every plan meets the same luck, so that what differs is its own doing.
                cards, seed = _guess_cards(state, random), random.getrandbits(48)
                for plan in plans:
                    game = self._play_trial(state, plan, cards, seed)
                    totals[plan] += self._value_of_end(game.state, state.seat)
                    work -= len(game.moves)
            plans.sort(key=totals.__getitem__, reverse=True)
        return plans[0]

    def _candidates(self, state: GameState, key: int) -> list[MovePlan]:
        """The best estimate first. Those that leave by different exits with one haul count as one."""
        plans = self.planner_for(state).good_plans(state, key, _MARGIN)
        distinct: dict[tuple[int, int, bool], MovePlan] = {}
        for plan in sorted(plans, key=lambda plan: plan.value, reverse=True):
            end = plan.steps[plan.length - 1].to if plan.length else state.player.at
            distinct.setdefault(
                (NOWHERE if end in state.graph.exits else end, plan.flips, plan.takes_loot), plan
            )
        return list(distinct.values())

    def _play_trial(self, state: GameState, plan: MovePlan, cards: dict[int, CardKind], seed: int) -> Game:
        """Play a plan, and then let `balanced` play every seat to the end."""
        if len(self._trial_bots) != len(state.players):
            self._trial_bots = [Strategist(self.weights) for _ in state.players]
        bots: list[Bot] = list(self._trial_bots)
        game = Game(state.copy(), cards, DiceSource(seed), Listener())
        give_keys(bots, seed)
        self._trial_bots[state.seat].follow(plan, game.state)
        play_out(game, bots)
        return game

    def _value_of_end(self, state: GameState, seat: int) -> float:
        share = 1 / len(state.winners) if seat in state.winners else 0.0
        return share + self.weights.life * state.players[seat].escaped


def _guess_cards(state: GameState, random: Random) -> dict[int, CardKind]:
    """The known traps, and the unseen cards as a fresh shuffle of the rest of the deck lays them."""
    kinds, faces = state.board.card_kinds, state.card_faces()
    unseen = [block for block, face in faces.items() if face == "unseen"]
    pile = [kind for kind in kinds for _ in range(kind.count - state.cards_seen[kind.index])]
    # A game file may deal cards that the deck lacks.
    pile += random.choices(kinds, k=max(len(unseen) - len(pile), 0))
    guessed = dict(zip(unseen, random.sample(pile, len(unseen)), strict=True))
    return dict.fromkeys(faces, state.board.trap_card) | guessed
