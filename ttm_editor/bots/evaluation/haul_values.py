"""What each haul is worth in a rounded position, wherever the player stands.

A value is a share of the win, plus a little for getting out alive and for the haul itself. A gain is what a
value adds to `restart_value`, the value of starting again with nothing.

One table caches the numbers of recent positions. Each has a row: a head, and then the gains of each haul.
"""

from array import array

from ttm_editor.bots.evaluation import dice_odds
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.card_odds import CardOdds
from ttm_editor.bots.evaluation.exit_trip import ExitTrips
from ttm_editor.bots.evaluation.rounded_position import RoundedPosition
from ttm_editor.bots.evaluation.typical_catch_rate import TypicalCatchRate
from ttm_editor.bots.evaluation.win_chances import WinChances
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState

_SUREST = 0.97
"""No plan of several turns counts as surer than this, so that a bot prefers what is quick."""
_HALF_GREED = 4
"""The wealth that earns half of the weight `greed`."""
_CARRY_OUT_CHANCE = 0.8
"""How often treasure that a catch leaves is carried out from the start block."""

_FIRST_TABLE_SIZE, _MAX_TABLE_SIZE = 1 << 16, 1 << 20
"""In numbers. The table grows only in a long run, since a large one takes time to make."""
_RESTART, _WIN_SHARE, _WIN_SHARE_WITH_LESS, _GREATEST_HAUL, _HEAD_SIZE = range(5)
_ESCAPE, _BEST, _SEARCH, _AFTER_CATCH, _HAUL_SIZE = range(5)


class HaulValues:
    """Call `update` for each position. A haul has at least as many treasures as the player holds."""

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._tables, self._weights = tables, weights
        rates = TypicalCatchRate(tables, weights)
        self.now, self._chances = RoundedPosition(), WinChances(tables, weights, rates)
        self.trips = ExitTrips(tables, weights, rates, self.now)
        self._make_table(_FIRST_TABLE_SIZE, 64)
        self._row = self._max_treasures = 0
        """Where the present row begins, and its greatest haul. Greater ones count alike."""
        self.restart_value = 0.0
        self.win_share = self.win_share_with_less = 0.0
        """The share of the win on getting out now, and with a card less (the big one, if it is held)."""

    def update(self, state: GameState, cards: CardOdds) -> None:
        self.now.update(state, self._tables, cards)
        slot = self._slot()
        if self._keys[slot] == self.now.key:
            self._row = slot * self._row_size
        else:
            self._work_out(self.now, self._chances)
        self.restart_value = self._table[self._row + _RESTART]
        self.win_share = self._table[self._row + _WIN_SHARE]
        self.win_share_with_less = self._table[self._row + _WIN_SHARE_WITH_LESS]
        self._max_treasures = int(self._table[self._row + _GREATEST_HAUL])

    def escape_gain(self, treasures: int, big: bool) -> float:
        """The gain on getting out with a haul."""
        return self._table[self._place(treasures, big) + _ESCAPE]

    def best_gain(self, treasures: int, big: bool) -> float:
        """The gain in a typical place."""
        return self._table[self._place(treasures, big) + _BEST]

    def search_gain(self, treasures: int, big: bool) -> float:
        """The gain on searching from a block with no card near."""
        return self._table[self._place(treasures, big) + _SEARCH]

    def after_catch_gain(self, treasures: int, big: bool) -> float:
        """The gain on what a catch leaves of it."""
        return self._table[self._place(treasures, big) + _AFTER_CATCH]

    def _place(self, treasures: int, big: bool) -> int:
        index = 2 * (min(treasures, self._max_treasures) - self.now.held) + big
        return self._row + _HEAD_SIZE + index * _HAUL_SIZE

    def _slot(self) -> int:
        return (self.now.key >> 32) * len(self._keys) >> 32

    def _make_table(self, size: int, row_size: int) -> None:
        self._size, self._row_size, rows = size, row_size, max(size // row_size, 1)
        self._rows_filled = 0
        self._table = array("f", [0.0]) * (rows * row_size)
        self._keys = array("Q", [0]) * rows
        """The key of each row's position."""

    def _work_out(self, now: RoundedPosition, chances: WinChances) -> None:
        chances.update(now)
        self._max_treasures = chances.max_treasures
        row_size = _HEAD_SIZE + 2 * (chances.max_treasures - now.held + 1) * _HAUL_SIZE
        if row_size > self._row_size:
            self._make_table(self._size, row_size + row_size // 2)
        if self._size < _MAX_TABLE_SIZE:
            self._rows_filled += 1
            if self._rows_filled > len(self._keys):
                self._make_table(4 * self._size, self._row_size)
        self._keys[self._slot()] = now.key
        row = self._row = self._slot() * self._row_size

        wealth = self._tables.board.wealth(now.held, now.holds_big)
        with_less = now.held if now.holds_big else max(wealth - 1, 0)
        self._table[row + _RESTART] = self.restart_value = self._work_out_restart() if now.turns else 0.0
        self._table[row + _WIN_SHARE] = chances.win_share(wealth + now.escape_bonus)
        self._table[row + _WIN_SHARE_WITH_LESS] = chances.win_share(with_less + now.escape_bonus)
        self._table[row + _GREATEST_HAUL] = chances.max_treasures
        self._fill_hauls(now, chances, False)
        if now.big_is_inside:
            self._fill_hauls(now, chances, True)

    def _work_out_restart(self) -> float:
        weights, best = self._weights, 0.0
        for goal in range(self._chances.max_wealth + 1):
            best = max(best, self._chances.escapes_with(goal) * (self._escape_value(goal) - weights.life))
        return _SUREST * (weights.life + weights.restart * best - weights.least_hope)

    def _escape_value(self, wealth: int) -> float:
        win_share, greed = (
            self._chances.win_share(wealth),
            self._weights.greed * wealth / (wealth + _HALF_GREED),
        )
        return win_share + self._weights.life + (1 - win_share) * greed

    def _fill_hauls(self, now: RoundedPosition, chances: WinChances, big: bool) -> None:
        """From the greatest haul down, since searching on is worth what the next haul is."""
        weights, board, best = self._weights, self._tables.board, 0.0
        for treasures in range(chances.max_treasures, now.held - 1, -1):
            trip = self.trips.with_haul(treasures, big)
            delay = (trip.rate + weights.impatience) * trip.slowness
            escape = self._escape_value(board.wealth(treasures, big) + now.escape_bonus) - self.restart_value
            search = best * chances.finds_another(treasures - now.held)
            search *= dice_odds.survival(chances.search_turns * delay / weights.ambition)
            best = max(search, escape * dice_odds.survival(chances.exit_turns * delay))
            kept = treasures - effects.treasures_lost(board, treasures)
            after_catch = (
                _CARRY_OUT_CHANCE * max(self._escape_value(kept) - self.restart_value, 0.0) if kept else 0.0
            )

            place = self._place(treasures, big)
            self._table[place + _ESCAPE], self._table[place + _BEST] = escape, best
            self._table[place + _SEARCH] = weights.stay * search
            self._table[place + _AFTER_CATCH] = after_catch
