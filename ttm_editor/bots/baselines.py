"""Simple bots, against which to measure skill."""

from functools import lru_cache

from ttm_editor.board.distances import UNREACHABLE, Distances
from ttm_editor.bots import randomness
from ttm_editor.bots.base import Bot
from ttm_editor.bots.evaluation.board_tables import BoardTables, tables_of
from ttm_editor.bots.evaluation.nearby_cards import NO_ENTRY
from ttm_editor.bots.randomness import FIRST_PHASE, PLANNING
from ttm_editor.engine import legal
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.moves import FACE_DOWN, FLIP, LEAVE, PASS, ROLL, STOP, TAKE, Move
from ttm_editor.engine.phases import CARD, LOOT, START, TRAP, TURN, Phase
from ttm_editor.engine.playable_board import PlayableBoard

_PHASE_NUMBERS = {phase: number for number, phase in enumerate(Phase, FIRST_PHASE)}
_NO_TRAPS: frozenset[int] = frozenset()

_SPARE_TURNS = 1.5
"""How much time a grab bot leaves itself for low rolls and traps."""


class RandomBot(Bot):
    """Every legal move is as likely as any other."""

    def choose(self, state: GameState) -> Move:
        moves = legal.legal_moves(state)
        return moves[randomness.draw(self.key, state, _PHASE_NUMBERS[state.phase]) % len(moves)]


class GrabBot(Bot):
    """Ignores the monsters, takes the nearest cards until its wealth is `goal`, and leaves."""

    def __init__(self, goal: int) -> None:
        super().__init__()
        self._goal = goal
        self._tables: BoardTables | None = None
        self._from_treasure: Distances | None = None
        self._searched: GameState | None = None
        self._searched_cards = 0
        self._searched_loot: list[int] = []
        """The game in which `_from_treasure` was found, and its unseen cards and loot at the time."""

    def choose(self, state: GameState) -> Move:
        if state.phase is TURN:
            return ROLL
        if state.phase is TRAP:
            return FACE_DOWN
        if state.phase is LOOT:
            return TAKE if state.player.wealth < self._goal else LEAVE
        if state.phase is CARD:
            return FLIP if state.unseen[state.player.at] and self._wants_more(state) else PASS
        if state.phase is START:
            starts = list(legal.legal_moves(state))
            return self.pick_best(state, starts, [0.0] * len(starts))
        return self._choose_way(state)

    def _choose_way(self, state: GameState) -> Move:
        is_leaving = not (self._wants_more(state) and (state.unseen_cards or state.ground))
        key = randomness.draw(self.key, state, PLANNING)
        chosen, least = STOP, 0.0
        for step in legal.open_steps(state):
            if is_leaving:
                distance = self._tables_for(state).exit_distances(_NO_TRAPS).to[step.to]
            else:
                distance = UNREACHABLE if step.leads_out else self._distance_to_treasure(state, step.to)
            cost = distance + randomness.fraction(key, step.index) / 2
            if chosen is STOP or cost < least:
                chosen, least = step.direction, cost
        return chosen

    def _wants_more(self, state: GameState) -> bool:
        if state.player.wealth >= self._goal:
            return False
        tables = self._tables_for(state)
        steps = (state.board.rounds - state.round - _SPARE_TURNS) * tables.pace.mean + state.steps_left
        return tables.exit_distances(_NO_TRAPS).to[state.player.at] < steps

    def _distance_to_treasure(self, state: GameState, block: int) -> int:
        """To the nearest unseen card or dropped treasure. If none is nearby, the whole board is searched."""
        cards = self._tables_for(state).nearby_cards
        entry = NO_ENTRY if state.ground else cards.nearest_unseen(state, block, None)
        if entry != NO_ENTRY:
            return cards.distance[entry]
        loot = list(state.ground)
        is_same = state is self._searched and state.unseen_cards == self._searched_cards
        if self._from_treasure is None or not is_same or loot != self._searched_loot:
            self._searched, self._searched_cards, self._searched_loot = state, state.unseen_cards, loot
            unseen = [card for card in state.board.card_blocks if state.unseen[card]]
            self._from_treasure = _from_nearest(state.board, (*unseen, *loot))
        return self._from_treasure.to[block]

    def _tables_for(self, state: GameState) -> BoardTables:
        if self._tables is None or self._tables.board is not state.board:
            self._tables = tables_of(state.board)
        return self._tables


@lru_cache(maxsize=1)
def _from_nearest(board: PlayableBoard, blocks: tuple[int, ...]) -> Distances:
    """The bots of a game ask for the same in turn."""
    return board.distances.from_nearest(blocks)
