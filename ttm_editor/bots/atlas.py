"""The routes of a map, and the cards along them. Rule variants that move alike share one atlas."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ttm_editor.bots.hauls import BIG, LOOT
from ttm_editor.bots.routes import Walk, walks
from ttm_editor.model.dungeon import Dungeon
from ttm_editor.model.memo import Memo
from ttm_editor.model.rules import Movement

RINGS = (0.45, 0.8, 1.15, 1.6)
"""How far around a block its cards are counted, in average rolls. A near card lies in every ring."""
_WIDEST_RING = 16
IN_ALL_RINGS = (1 << len(RINGS)) - 1

_MOST_ROUTES = 64
_MOST_ROLLS_CACHED = 2400
_MOST_RINGS_CACHED = 20_000

Route = tuple[int, int, int, int, Walk]
"""The block where a walk ends; the card blocks on the way, and the others around its end, as bits; the haul
that lies open on it, times LOOT; and the walk. A plain tuple unpacks quickest."""

Routes = Mapping[int, Sequence[Route]]
"""By the steps left at their end."""


class Atlas:
    def __init__(self, dungeon: Dungeon, movement: Movement) -> None:
        self._dungeon, self._movement = dungeon, movement
        self.first_bit = {spot: len(RINGS) * number for number, spot in enumerate(dungeon.card_blocks)}
        cards = len(dungeon.card_blocks)
        self.routes = Memo(self._routes, max(_MOST_ROLLS_CACHED * 300 // (300 + cards), 100))
        """`routes[spot, heading, steps]` has each way to walk those steps."""
        self.rings = Memo(self._rings_around, _MOST_RINGS_CACHED * 1000 // (1000 + cards))
        """A bit for each card block in each ring around a spot, so that one bit count weighs them all."""
        self.all_cards = (1 << len(RINGS) * cards) - 1

    def route(self, spot: int, walk: Walk, passed: Iterable[int], loot: int) -> Route:
        end = walk[0][-1] if walk[0] else spot
        cards = sum([1 << self.first_bit[block] for block in self.first_bit.keys() & passed])
        return end, cards, self.rings[end] & ~(cards * IN_ALL_RINGS), loot * LOOT, walk

    def _routes(self, roll: tuple[int, str, int]) -> Routes:
        routes: dict[int, list[Route]] = {}
        (lair,) = self._dungeon.big_blocks
        for walk in walks(self._dungeon, *roll, may_stop=self._movement.stop_early, most=_MOST_ROUTES):
            path, _, left = walk
            routes.setdefault(left, []).append(self.route(roll[0], walk, path, BIG * (lair in path)))
        # The likeliest best come first, which spares most of the others a full appraisal.
        return {
            left: tuple(sorted(routes[left], key=lambda route: -route[1].bit_count()))
            for left in sorted(routes)
        }

    def _rings_around(self, spot: int) -> int:
        dungeon = self._dungeon
        pace = min(self._movement.dice.mean, _WIDEST_RING / RINGS[-1])
        radii = [max(round(ring * pace), number + 1) for number, ring in enumerate(RINGS)]
        bits, seen, edge = 0, {spot, *dungeon.exits}, {spot}
        for distance in range(1, radii[-1] + 1):
            edge = {beside for at in edge for beside in dungeon.neighbours[at]} - seen
            seen |= edge
            within = (1 << sum(radius >= distance for radius in radii)) - 1
            for card in self.first_bit.keys() & edge:
                bits |= within << self.first_bit[card]
        return bits


@lru_cache(maxsize=2)
def atlas_of(dungeon: Dungeon, movement: Movement) -> Atlas:
    return Atlas(dungeon, movement)
