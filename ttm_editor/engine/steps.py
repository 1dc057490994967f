"""The steps between blocks, and which of them a walker may take (rule 11)."""

from ttm_editor.board.graph import BoardGraph


class Step:
    """A directed edge, from a block to one of its neighbours."""

    def __init__(self, index: int, origin: int, to: int, direction: str, leads_out: bool) -> None:
        self.index = index
        self.origin = origin
        self.to = to
        self.direction = direction
        """The move that takes it, such as `north`."""
        self.leads_out = leads_out


class StepGraph:
    def __init__(self, graph: BoardGraph) -> None:
        self.steps: list[Step] = []
        """All of them, by index."""
        self.from_block: list[tuple[Step, ...]] = []
        """For each block, those open at the start of a move: all of them, in the order that breaks ties."""
        for origin in range(len(graph.neighbours)):
            first = len(self.steps)
            for direction, to in graph.edges_from(origin).items():
                self.steps.append(Step(len(self.steps), origin, to, direction, to in graph.exits))
            self.from_block.append(tuple(self.steps[first:]))
        self.after_step = [self._open_after(step) for step in self.steps]
        """By a step's index, those that are open to a walker who has just taken it. An exit has none."""

    def _open_after(self, last: Step) -> tuple[Step, ...]:
        """No turning back, unless the only other ways lead out."""
        if last.leads_out:
            return ()
        steps = self.from_block[last.to]
        onward = [step for step in steps if step.to != last.origin]
        for step in onward:
            if not step.leads_out:
                return tuple(onward)
        return steps
