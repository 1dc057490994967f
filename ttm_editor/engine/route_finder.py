"""Where the rest of a move can end, and by which route (rules 11, 13 and 27). It looks under no card.

Ten d100 in an open room allow too many walks to visit one by one. So a set of blocks is one integer, with a
bit for each block, and all steps that add the same number to a block's index are taken at once, as a shift.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from ttm_editor.engine import legal
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.moves import STOP, Move
from ttm_editor.engine.steps import Step

_MAX_TRIED_STEPS = 1200
"""How many steps in all the search for the route with the most finds may try."""

_Layer = dict[tuple[int, int], int]
"""The blocks reached after some number of steps, by the last step's shift and the shields spent before it."""


class Route(NamedTuple):
    path: tuple[int, ...]
    """The blocks entered."""
    directions: dict[int, Move]
    """The direction to take with so many steps left."""


class _Tail(NamedTuple):
    """The last steps of a route, while it is traced back from its goal."""

    block: int
    steps: tuple[Step, ...]
    finds: frozenset[int]
    shields: int
    """How many were spent before `block` was entered."""


class RouteFinder:
    """For a player who must choose a direction."""

    def __init__(self, state: GameState) -> None:
        self._graph, self._at, self._steps = state.board.steps, state.player.at, state.steps_left
        self._may_stop_early, self._may_stay = state.board.may_stop_early, legal.may_stop(state)
        self._shields = state.player.shields
        always = frozenset(legal.hazards(state))
        self._guarded = _hazards_without_shields(state) - always
        """The blocks that cost a shield."""
        self._stops = always | state.graph.exits
        unseen = (block for block in state.board.card_blocks if state.unseen[block])
        finds = {*unseen, *state.ground, state.big_at} - state.open_traps
        self._finds = finds if legal.may_pick_up(state) else set()
        self._layers = list(self._spread(state))
        """For one step, two steps and so on."""
        reached = [reduce(or_, layer.values(), 0) for layer in self._layers]
        self.reachable = frozenset(_blocks(reduce(or_, reached)))
        by_choice = self._layers if self._may_stop_early else self._layers[-1:]
        safe = self._reached(by_choice, range(self._shields)) & self._guarded
        caught = (self._reached(self._layers, [self._shields]) & self._guarded) - safe
        self.hazards = always | caught
        """The blocks, exits aside, on which the route ends in a trap or a catch."""
        ends = self._reached(by_choice, range(self._shields + 1)) | self.reachable & self._stops | caught
        self.ends = ends | {self._at} if self._may_stay else ends

    def route_to(self, goal: int) -> Route | None:
        """The route that ends the move on a block; if none does, the shortest that leads onto it.

        It spends as few shields as it can. Of equally long ones it favours those that pass more unseen
        cards, which need not be flipped.
        """
        if goal == self._at and self._may_stay:
            return Route((), {self._steps: STOP})
        # The pointer often rests on the pawn, and no one means by that to walk off and come back.
        if goal not in self.reachable or (goal == self._at and goal not in self.ends):
            return None
        shields, length = min(self._arrivals(goal))
        tails = [_Tail(goal, (), frozenset(), shields)]
        for count in range(length, 0, -1):
            tails = sorted(self._lengthened(tails, count), key=lambda tail: -len(tail.finds))
            del tails[1 + _MAX_TRIED_STEPS // length :]
        steps = tails[0].steps
        directions = {self._steps - taken: step.direction for taken, step in enumerate(steps)}
        if self._may_stop_early:
            directions[self._steps - length] = STOP
        return Route(tuple(step.to for step in steps), directions)

    def shields_spent(self, route: Route) -> int:
        return min(sum(block in self._guarded for block in route.path), self._shields)

    def shields_spent_before(self, goal: int) -> int:
        """On the way to a block on which the move can end, by the route that `route_to` gives."""
        return min(self._arrivals(goal))[0]

    def _reached(self, layers: Iterable[_Layer], spent: Container[int]) -> frozenset[int]:
        sets = (bits for layer in layers for (_, shields), bits in layer.items() if shields in spent)
        return frozenset(_blocks(reduce(or_, sets, 0)))

    def _arrivals(self, goal: int) -> Iterator[tuple[int, int]]:
        """The shields spent and the length of each walk onto a block. If some end there, only of those."""
        any_length = self._may_stop_early or goal in self._stops or goal not in self.ends
        for count, layer in enumerate(self._layers, 1):
            for (_, shields), blocks in layer.items():
                is_caught = goal in self._guarded and shields == self._shields
                if blocks >> goal & 1 and (any_length or is_caught or count == self._steps):
                    yield shields, count

    def _spread(self, state: GameState) -> Iterator[_Layer]:
        size, distances = state.board.size, state.board.distances[self._at]
        shifts = [step.to - step.origin for step in self._graph.steps]
        turns: dict[tuple[int, int], bytearray] = defaultdict(lambda: bytearray(size // 8 + 1))
        """The bits of the blocks on which a step of one shift can be followed by a step of another."""
        for step, shift in zip(self._graph.steps, shifts, strict=True):
            if distances[step.to] < self._steps and step.to not in self._stops:
                byte, bit = step.to // 8, 1 << step.to % 8
                for onward in self._graph.after_step[step.index]:
                    turns[shift, shifts[onward.index]][byte] |= bit
        masks: dict[int, dict[int, int]] = defaultdict(dict)
        for (before, shift), bits in turns.items():
            masks[before][shift] = int.from_bytes(bits, "little")
        guarded = sum(1 << block for block in self._guarded)
        layer = {(shifts[step.index], 0): 1 << step.to for step in legal.open_steps(state)}
        for _ in range(self._steps):
            yield layer
            earlier, layer = layer, defaultdict(int)
            for (before, shields), blocks in earlier.items():
                shielded = blocks & guarded if shields < self._shields else 0
                for spent, group in ((shields, blocks & ~guarded), (shields + 1, shielded)):
                    for shift, mask in masks[before].items():
                        if walkers := group & mask:
                            layer[shift, spent] |= walkers << shift if shift > 0 else walkers >> -shift

    def _steps_onto(self, block: int, count: int, shields: int) -> Iterator[Step]:
        """Those that can be step number `count` of the move, with so many shields spent before it."""
        for (shift, spent), blocks in self._layers[count - 1].items():
            if spent == shields and blocks >> block & 1:
                yield next(step for step in self._graph.from_block[block - shift] if step.to == block)

    def _lengthened(self, tails: list[_Tail], count: int) -> Iterable[_Tail]:
        """Each tail with one more step at its front. Of those that then begin alike, the first is kept."""
        longer: dict[tuple[Step, int], _Tail] = {}
        for block, steps, finds, shields in tails:
            for step in self._steps_onto(block, count, shields):
                if not steps or steps[0] in self._graph.after_step[step.index]:
                    found = finds | {block} if block in self._finds else finds
                    spent = shields - (step.origin in self._guarded)
                    longer.setdefault((step, spent), _Tail(step.origin, (step, *steps), found, spent))
        return longer.values()


def _hazards_without_shields(state: GameState) -> frozenset[int]:
    state = state.copy()
    state.player.shields = 0
    return frozenset(legal.hazards(state))


def _blocks(bits: int) -> list[int]:
    return [block for block, digit in enumerate(reversed(f"{bits:b}")) if digit == "1"]
