"""What a bot can learn from the map alone. It is worked out when first needed, and shared between games."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ttm_editor.bots.hauls import BIG, LOOT
from ttm_editor.bots.routes import Walk, walks
from ttm_editor.model.dungeon import UNREACHABLE, Dungeon, Memo
from ttm_editor.model.grid import Block
from ttm_editor.model.rules import Rules

RINGS = (0.45, 0.8, 1.15, 1.6)
"""How far around a block its cards are counted, in average rolls. A near card lies in every ring."""
_WIDEST_RING = 16
IN_ALL_RINGS = (1 << len(RINGS)) - 1

_MOST_ROUTES = 64
_MOST_ROLLS_CACHED = 2400
_MOST_SPOTS_CACHED = 1_000_000

Route = tuple[int, int, int, int, Walk]
"""The block where a walk ends; the card blocks on the way, and the others around its end, as bits; the haul
that lies open on it, times LOOT; and the walk. A plain tuple unpacks quickest."""

Routes = Mapping[int, Sequence[Route]]
"""By the steps left at their end."""


class Scale(NamedTuple):
    """A board in a few numbers: all that long-term plans depend on."""

    rules: Rules
    blocks: int
    span: int
    """From a typical block to the big treasure, and so to a monster."""
    way_out: int
    """From a typical block to an exit."""
    way_in: int
    """From a typical start block to the big treasure."""
    getaway: int
    """From the big treasure to an exit."""
    furthest: int
    """No two blocks are further apart."""


class Survey:
    def __init__(self, dungeon: Dungeon, rules: Rules) -> None:
        self.dungeon = dungeon
        self.rules = rules
        (self.lair,) = dungeon.big_blocks
        self.penalty = min(rules.trap_penalty, rules.movement.dice.highest)
        """The most steps that a trap can take off a roll."""
        self.first_bit = {spot: len(RINGS) * number for number, spot in enumerate(dungeon.card_blocks)}
        size, cards = len(dungeon.blocks), len(dungeon.card_blocks)
        self.routes = Memo(self._routes, max(_MOST_ROLLS_CACHED * 300 // (300 + cards), 100))
        """`routes[spot, heading, steps]` has each way to walk those steps."""
        self.way_out = Memo(self._way_out_past, _MOST_SPOTS_CACHED // size)
        """`way_out[open_traps][spot]` is how far an exit is, with the steps that traps cost."""
        self.rings = Memo(self._rings_around, 20 * _MOST_SPOTS_CACHED // (1000 + cards))
        """A bit for each card block in each ring around a spot, so that one bit count weighs them all."""
        self.all_cards = (1 << len(RINGS) * cards) - 1
        self.scale = self._measure()

    def route(self, spot: int, walk: Walk, passed: Iterable[int], loot: int) -> Route:
        end = walk[0][-1] if walk[0] else spot
        cards = sum([1 << self.first_bit[block] for block in self.first_bit.keys() & passed])
        return end, cards, self.rings[end] & ~(cards * IN_ALL_RINGS), loot * LOOT, walk

    def _routes(self, roll: tuple[int, str, int]) -> Routes:
        routes: dict[int, list[Route]] = {}
        for walk in walks(self.dungeon, *roll, may_stop=self.rules.movement.stop_early, most=_MOST_ROUTES):
            path, _, left = walk
            routes.setdefault(left, []).append(self.route(roll[0], walk, path, BIG * (self.lair in path)))
        # The likeliest best come first, which spares most of the others a full appraisal.
        return {
            left: tuple(sorted(routes[left], key=lambda route: -route[1].bit_count()))
            for left in sorted(routes)
        }

    def _measure(self) -> Scale:
        dungeon = self.dungeon
        from_lair, way_out = dungeon.distances[self.lair], self.way_out[frozenset()]
        floor = [spot for spot, block in enumerate(dungeon.blocks) if block not in Block.ROCK + Block.EXIT]
        return Scale(
            self.rules,
            blocks=len(floor),
            span=round(sum(from_lair[spot] for spot in floor) / len(floor)),
            way_out=round(sum(way_out[spot] for spot in floor) / len(floor)),
            way_in=round(sum(from_lair[spot] for spot in dungeon.starts) / len(dungeon.starts)),
            getaway=way_out[self.lair],
            furthest=2 * max(from_lair[spot] for spot in floor) + 2,
        )

    def _way_out_past(self, open_traps: frozenset[int]) -> list[int]:
        """Breadth first, but the search lingers at a trap for as many steps as the trap costs."""
        dungeon, pace = self.dungeon, self.rules.movement.dice.mean
        if not open_traps:
            return dungeon.distances_from(dungeon.exits)
        lost = round(pace / 2 + min(self.penalty, pace))
        neighbours, furthest = dungeon.neighbours, self.scale.furthest
        distance = [UNREACHABLE] * len(neighbours)
        for spot in dungeon.exits:
            distance[spot] = 0
        due, steps = {0: list(dungeon.exits)}, 0
        while due:
            edge, steps = due.pop(steps, ()), steps + 1
            capped = min(steps, furthest)
            for spot in edge:
                for beside in neighbours[spot]:
                    if distance[beside] == UNREACHABLE:
                        distance[beside] = capped
                        due.setdefault(steps + lost if beside in open_traps else steps, []).append(beside)
        return distance

    def _rings_around(self, spot: int) -> int:
        dungeon = self.dungeon
        pace = min(self.rules.movement.dice.mean, _WIDEST_RING / RINGS[-1])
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
def survey_of(dungeon: Dungeon, rules: Rules) -> Survey:
    return Survey(dungeon, rules)
