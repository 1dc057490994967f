"""Long work as a plan, and the one way of carrying a plan out: in small steps, on any executor.

A *plan* is a generator. It yields a `Stage` of games to play, is sent what they came to, decides what to play
next, and in the end returns its result. It knows nothing of workers, batches or clocks, so its result cannot
depend on them. A command runs a plan with `run`; a window calls `Job.step` from a timer.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from ttm_editor.lab.workers import Workers, cores

_T = TypeVar("_T")

_BATCH_SECONDS = 0.1
"""Long enough that sending a batch costs little, short enough that cancelling is prompt."""
_MOST_GROWTH = 8


class Order(NamedTuple):
    """Games to play, by number."""

    play: Callable[[range], Any]
    """Picklable. Its results for any parts of `games` must add up, with `+=`, to the same in any order."""
    games: range


@dataclass(frozen=True)
class Stage:
    orders: Sequence[Order]
    note: str = ""
    """What is being done, for whoever waits."""
    ahead: int = 0
    """About how many games later stages will play."""
    so_far: Any = None
    """The plan's result if it stopped here, for a plan that has one."""


Plan = Generator[Stage, list[Any], _T]


class Job(Generic[_T]):
    """A plan under way. Without an executor, the games are played in this process.

    Making a job runs the plan to its first stage, so a plan that refuses its input does so at once.
    """

    def __init__(self, plan: Plan[_T], executor: Executor | None = None) -> None:
        self.stage = Stage(())
        self.played = 0
        self.total = 0
        """How many games the whole plan is now expected to play."""
        self.finished = False
        self.result: _T
        self._plan = plan
        self._cancelled = False
        self._executor = executor
        workers = executor.count if isinstance(executor, Workers) else cores()
        self._most_in_flight = 2 * workers + 1
        self._in_flight: dict[Future[tuple[Any, float]], tuple[int, int]] = {}
        """For each batch, the index of its order and its number of games."""
        self._unsent: deque[tuple[int, range]] = deque()
        self._sums: list[Any] = []
        self._batch = self._largest_batch = 1
        self._begin(plan.__next__)

    def step(self, patience: float = 0) -> None:
        """Take in what has been played and hand out more, waiting at most `patience` seconds for workers."""
        if self._cancelled:
            raise CancelledError
        try:
            if self._in_flight:
                for future in wait(self._in_flight, patience, FIRST_COMPLETED).done:
                    self._take_in(*self._in_flight.pop(future), *future.result())
            if not (self._in_flight or self._unsent or self.finished):
                self._begin(lambda: self._plan.send(self._sums))
            self._hand_out()
        except BaseException:
            self.cancel()
            raise

    def cancel(self) -> None:
        for future in self._in_flight:
            future.cancel()
        self._cancelled = True
        self._plan.close()

    def _begin(self, next_stage: Callable[[], Stage]) -> None:
        try:
            self.stage = next_stage()
        except StopIteration as end:
            self.result, self.finished, self.total = end.value, True, self.played
            return
        self._unsent.extend(enumerate(order.games for order in self.stage.orders))
        self._sums = [None] * len(self._unsent)
        games = sum(len(order.games) for order in self.stage.orders)
        self.total = max(self.played + games + self.stage.ahead, 1)
        self._largest_batch = max(games // self._most_in_flight, 1)

    def _hand_out(self) -> None:
        while self._unsent and len(self._in_flight) < self._most_in_flight:
            index, games = self._unsent.popleft()
            size = min(self._batch, self._largest_batch)
            batch, play = games[:size], self.stage.orders[index].play
            if rest := games[size:]:
                self._unsent.appendleft((index, rest))
            if self._executor is None:
                self._take_in(index, len(batch), *_timed(play, batch))
                return
            self._in_flight[self._executor.submit(_timed, play, batch)] = index, len(batch)

    def _take_in(self, index: int, games: int, outcome: Any, seconds: float) -> None:
        if self._sums[index] is None:
            self._sums[index] = outcome
        else:
            self._sums[index] += outcome
        self.played += games
        fitting = int(games * _BATCH_SECONDS / max(seconds, 1e-6))
        self._batch = max(min(fitting, self._batch * _MOST_GROWTH), 1)


def run(
    plan: Plan[_T], executor: Executor | None = None, progress: Callable[[Job[_T]], object] | None = None
) -> _T:
    """Carry a plan out. Any exception, from `progress` or Ctrl+C too, cancels what is left."""
    job = Job(plan, executor)
    try:
        while not job.finished:
            job.step(patience=0.2)
            if progress:
                progress(job)
    finally:
        job.cancel()
    return job.result


def _timed(play: Callable[[range], _T], games: range) -> tuple[_T, float]:
    began = time.perf_counter()
    return play(games), time.perf_counter() - began
