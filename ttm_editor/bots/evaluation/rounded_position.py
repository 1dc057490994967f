"""What the value of a haul depends on, rounded so that like positions share one set of values."""

from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.card_odds import CardOdds
from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import Player

_SIXTHS = 6
_ROUND_UP = 0.9
_HASH_FACTOR = 0x9E3779B97F4A7C15
_HASH_MASK = 0xFFFFFFFFFFFFFFFF
TOO_LATE = -1
"""Stands for the distance of a rival who cannot get out in time. The key needs it to be -1 or more."""


class RoundedPosition:
    """As the player to play sees it. `update` fills it in."""

    def __init__(self) -> None:
        self.turns = 0
        """The turns that the player has left after this one, rounded down."""
        self.inside = 1
        self.held, self.holds_big = 0, False
        """The player's treasures."""
        self.treasures_left = self.on_ground = 0
        self._good_sixths = 1
        self.good_chance, self.good_card_size = 0.0, 1
        """The chance of a good card, rounded to sixths, and its treasures."""
        self.big_is_inside = True
        self.escape_bonus = 0
        self.best_score = self.best_scorers = 0
        """The best score of those who have escaped, and how many have it."""
        self.leader_treasures, self.leader_has_big, self.leader_half_rolls_out = 0, False, 0
        """The leader is the wealthiest rival inside. The last field may be TOO_LATE."""
        self.second_wealth = 0
        self.key = 0
        """A 64-bit hash of the other fields, which is taken to tell any two rounded positions apart."""

    def update(self, state: GameState, tables: BoardTables, cards: CardOdds) -> None:
        on_ground = sum(state.ground.values()) if state.ground else 0
        in_cards = int(cards.treasures_per_card * state.unseen_cards + _ROUND_UP)
        self.turns, self.held = _rounded(state.board.rounds - state.round), state.player.treasures
        self.treasures_left, self.on_ground = _rounded(in_cards + on_ground), _rounded(on_ground)
        self._good_sixths = int(cards.good_chance(0) * _SIXTHS + 0.5)
        self._good_sixths = max(self._good_sixths, 1)
        self.good_chance, self.good_card_size = self._good_sixths / _SIXTHS, max(cards.good_card_size, 1)
        self.holds_big = state.player.big
        self.escape_bonus = effects.escape_bonus(state)
        self._look_at_rivals(state, tables)
        self._set_key()

    def _look_at_rivals(self, state: GameState, tables: BoardTables) -> None:
        self.inside, self.big_is_inside = 1, True
        self.best_score = self.best_scorers = self.second_wealth = 0
        leader = None
        for rival in state.players:
            if rival is state.player:
                continue
            if not rival.inside:
                self._count_score(rival)
                continue
            self.inside += 1
            if leader is None or rival.wealth > leader.wealth:
                self.second_wealth = 0 if leader is None else leader.wealth
                leader = rival
            else:
                self.second_wealth = max(self.second_wealth, rival.wealth)
        if leader is None or not leader.wealth:
            self.leader_treasures, self.leader_has_big, self.leader_half_rolls_out = 0, False, 0
        else:
            self.leader_treasures, self.leader_has_big = leader.treasures, leader.big
            self.leader_half_rolls_out = _half_rolls_out(state, tables, leader)

    def _count_score(self, escaped: Player) -> None:
        self.big_is_inside = self.big_is_inside and not escaped.big
        if escaped.wealth > self.best_score:
            self.best_score, self.best_scorers = escaped.wealth, 0
        if escaped.wealth == self.best_score:
            self.best_scorers += 1

    def _set_key(self) -> None:
        key = _hash(0, self.turns, self.inside, 2 * self.held + self.holds_big)
        key = _hash(key, self.treasures_left, self.on_ground, self._good_sixths)
        key = _hash(key, self.good_card_size, self.big_is_inside, self.escape_bonus)
        key = _hash(key, self.best_score, self.best_scorers, self.second_wealth)
        self.key = _hash(key, self.leader_treasures, self.leader_has_big, self.leader_half_rolls_out + 1)


def _hash(key: int, first: int, second: int, third: int) -> int:
    """Adds three numbers, none of them negative, to a polynomial hash."""
    return (((key + first) * _HASH_FACTOR + second) * _HASH_FACTOR + third) * _HASH_FACTOR & _HASH_MASK


def _half_rolls_out(state: GameState, tables: BoardTables, rival: Player) -> int:
    steps = max(tables.exit_distances(state.open_traps).to[rival.at] + rival.penalty, 0)
    turns = state.board.rounds - state.round + state.has_yet_to_play(rival)
    if steps > turns * tables.pace.mean:
        return TOO_LATE
    half_rolls = int(2 * steps / tables.pace.mean + 0.5)
    return 1 if half_rolls <= 1 else _rounded(half_rolls)


def _rounded(number: int) -> int:
    """Down to 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on."""
    shift = 0
    while number >> shift > 3:
        shift += 1
    return number >> shift << shift
