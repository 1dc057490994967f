"""Run long work in small steps, on any executor.

A *plan* is a generator. It yields a `Stage` of games to play, is sent their results, and finally returns its
own result. It knows nothing of workers or time, so its result cannot depend on them. A command runs a plan
with `run_plan`; a window calls `Job.step` from a timer.
"""

import os
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, wait
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, Self, TypeVar

from ttm_editor.lab.running.workers import WorkerPool, cpu_count

_T = TypeVar("_T")

_CHUNK_SECONDS = 0.1
"""Long enough that sending a chunk costs little, short enough that cancelling seldom kills a worker."""
_MAX_GROWTH = 8
_MAX_SHRINKAGE = 4


class GameBatch(NamedTuple):
    play: Callable[[range], Any]
    """Picklable. Its results for any parts of `games` must have the same sum (`+`) in any order."""
    games: range

    @classmethod
    def of_call(cls, call: Callable[[], object]) -> Self:
        """A picklable call that counts as one game. The batch's result is what the call returns."""
        return cls(partial(_call_once, call), range(1))


def _call_once(call: Callable[[], object], _games: range) -> object:
    return call()


@dataclass(frozen=True)
class Stage:
    batches: Sequence[GameBatch]
    label: str = ""
    games_ahead: int = 0
    partial_result: Callable[[list[Any]], Any] = lambda _sums: None
    """Makes a provisional result, or None, from each batch's sum so far (None if it has not begun)."""


Plan = Generator[Stage, list[Any], _T]


def call_in_worker(call: Callable[[], _T]) -> Plan[_T]:
    results: list[_T] = yield Stage([GameBatch.of_call(call)])
    return results[0]


class _ChunkResult(NamedTuple):
    """A chunk is the part of a batch that is sent to a worker in one call."""

    outcome: Any
    seconds: float
    worker: Hashable
    """The machine, process and thread that played it."""


class Job(Generic[_T]):
    """A running plan. Without an executor, games are played in this process.

    Making a job runs the plan to its first stage, so bad input is refused at once.

    An executor does not say how many workers it has. So a job keeps two chunks in flight for each worker
    that has answered, and so finds more workers until all are busy.
    """

    def __init__(self, plan: Plan[_T], executor: Executor | None = None) -> None:
        self.stage = Stage(())
        self.played = 0
        self.total = 0
        """The games that the whole plan is expected to play."""
        self.finished = False
        self.result: _T
        self._plan = plan
        self._cancelled = False
        self._executor = executor
        self._expected_workers = executor.count if isinstance(executor, WorkerPool) else cpu_count()
        self._seen_workers: set[Hashable] = set()
        self._in_flight: dict[Future[_ChunkResult], tuple[int, int]] = {}
        """For each chunk, the index of its batch and its number of games."""
        self._unsent: deque[tuple[int, range]] = deque()
        self._sums: list[Any] = []
        self._stage_games = self._unsent_games = 0
        self._chunk_size = 1
        self._start_stage(plan.__next__)

    def step(self, timeout: float = 0) -> None:
        """Collect finished chunks and submit more, waiting at most `timeout` seconds for workers."""
        if self._cancelled:
            raise CancelledError
        try:
            if self._in_flight:
                for future in wait(self._in_flight, timeout, FIRST_COMPLETED).done:
                    self._collect(*self._in_flight.pop(future), future.result())
            if not (self._in_flight or self._unsent or self.finished):
                self._start_stage(lambda: self._plan.send(self._sums))
            self._submit()
        except BaseException:
            self.cancel()
            raise

    def so_far(self) -> _T | None:
        result: _T | None = self.stage.partial_result(self._sums)
        return result

    def cancel(self) -> None:
        for future in self._in_flight:
            future.cancel()
        self._cancelled = True
        self._plan.close()

    @property
    def _max_in_flight(self) -> int:
        return 2 * max(self._expected_workers, len(self._seen_workers)) + 1

    def _start_stage(self, next_stage: Callable[[], Stage]) -> None:
        try:
            self.stage = next_stage()
        except StopIteration as end:
            self.result, self.finished, self.total = end.value, True, self.played
            return
        self._unsent.extend(enumerate(batch.games for batch in self.stage.batches))
        self._sums = [None] * len(self._unsent)
        if self._executor is None:
            self._chunk_size = 1  # This stage's games may be far slower, and progress waits for a chunk.
        self._stage_games = self._unsent_games = sum(len(batch.games) for batch in self.stage.batches)
        self.total = max(self.played + self._stage_games + self.stage.games_ahead, 1)

    def _submit(self) -> None:
        while self._unsent and len(self._in_flight) < self._max_in_flight:
            index, games = self._unsent.popleft()
            size = self._next_chunk_size()
            chunk, play = games[:size], self.stage.batches[index].play
            self._unsent_games -= len(chunk)
            if rest := games[size:]:
                self._unsent.appendleft((index, rest))
            if self._executor is None:
                self._collect(index, len(chunk), _play(play, chunk))
                return
            self._in_flight[self._executor.submit(_play, play, chunk)] = index, len(chunk)

    def _next_chunk_size(self) -> int:
        if self._executor is None:
            return self._chunk_size
        size = min(self._chunk_size, self._stage_games // self._max_in_flight)
        # Chunks shrink towards the end of a stage, so that the workers finish together.
        size = min(size, max(self._unsent_games // self._max_in_flight, size // _MAX_SHRINKAGE))
        return max(size, 1)

    def _collect(self, index: int, games: int, chunk: _ChunkResult) -> None:
        # Not `+=`: a provisional result may still hold the earlier sum.
        earlier = self._sums[index]
        self._sums[index] = chunk.outcome if earlier is None else earlier + chunk.outcome
        self.played += games
        # Chunks stay small while new workers answer, so that games are left for those not yet reached.
        growth = _MAX_GROWTH if chunk.worker in self._seen_workers else 1
        self._seen_workers.add(chunk.worker)
        ideal = int(games * _CHUNK_SECONDS / max(chunk.seconds, 1e-6))
        self._chunk_size = max(min(ideal, self._chunk_size * growth), 1)


def run_plan(
    plan: Plan[_T], executor: Executor | None = None, progress: Callable[[Job[_T]], object] | None = None
) -> _T:
    """Any exception, including one from `progress` or Ctrl+C, cancels the remaining work."""
    job = Job(plan, executor)
    try:
        while not job.finished:
            job.step(timeout=0.2)
            if progress:
                progress(job)
    finally:
        job.cancel()
    return job.result


def _play(play: Callable[[range], Any], games: range) -> _ChunkResult:
    began = time.perf_counter()
    outcome = play(games)
    worker = socket.gethostname(), os.getpid(), threading.get_ident()
    return _ChunkResult(outcome, time.perf_counter() - began, worker)
