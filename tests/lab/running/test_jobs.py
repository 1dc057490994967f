import random
import threading
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from copy import deepcopy
from multiprocessing import get_context

import pytest

from tests.lab.boards import WHEEL, varied
from ttm_editor.lab.goals.goal_sets import parse_goal
from ttm_editor.lab.output.json_export import as_json
from ttm_editor.lab.running.jobs import GameBatch, Job, Stage, run_plan
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.lab.running.workers import WorkerPool, cpu_count
from ttm_editor.lab.studies.compare import compare
from ttm_editor.lab.studies.simulate import simulate
from ttm_editor.lab.studies.sweep import sweep
from ttm_editor.lab.studies.tune import tune
from ttm_editor.rules.parameter_table import PARAMETERS


class ManualExecutor(Executor):
    """Runs a call only when told to, and picks a waiting call at random."""

    def __init__(self):
        self.waiting = []
        self._rng = random.Random(1)

    def submit(self, call, *arguments):
        self.waiting.append((future := Future(), call, arguments))
        return future

    def run_one(self):
        if self.waiting:
            future, call, arguments = self.waiting.pop(self._rng.randrange(len(self.waiting)))
            future.set_result(call(*arguments))


def sum_plan(*ranges):
    sums = yield Stage([GameBatch(sum, numbers) for numbers in ranges], games_ahead=7)
    (more,) = yield Stage([GameBatch(len, range(7))])
    return sums, more


def report_and_comparison():
    config = SimulationConfig.create(WHEEL, bots=["balanced", "random", "grab1"], seed=9)
    report = yield from simulate(config, 40)
    comparison = yield from compare(config, config.with_rules(varied(WHEEL, rounds=4).rules), 40)
    return as_json(report), as_json(comparison)


@pytest.fixture(scope="module")
def in_process():
    return run_plan(report_and_comparison())


@pytest.mark.parametrize(
    "executor",
    [
        lambda: WorkerPool(1),
        lambda: WorkerPool(3),
        lambda: ThreadPoolExecutor(2),
        lambda: ProcessPoolExecutor(2, get_context("spawn")),
    ],
    ids=["one worker", "three workers", "threads", "process pool"],
)
def test_results_are_the_same_on_any_executor(executor, in_process):
    with executor() as pool:
        assert run_plan(report_and_comparison(), pool) == in_process


def test_results_are_the_same_in_any_order_of_completion(in_process):
    job = Job(report_and_comparison(), executor := ManualExecutor())
    while not job.finished:
        job.step()
        executor.run_one()
    assert job.result == in_process


def test_each_game_is_played_once_and_progress_adds_up():
    seen = []
    result = run_plan(
        sum_plan(range(1000), range(5, 8)), progress=lambda job: seen.append((job.played, job.total))
    )
    assert result == ([499500, 18], 7)
    assert seen == sorted(seen)
    assert {total for _, total in seen} == {seen[-1][0]} == {1010}


def test_few_chunks_are_in_flight_and_all_are_cancelled():
    job = Job(sum_plan(range(10**9)), executor := ManualExecutor())
    for _ in range(50):
        job.step()
    assert 0 < len(executor.waiting) <= 2 * cpu_count() + 1
    job.cancel()
    assert all(future.cancelled() for future, _, _ in executor.waiting)


def test_an_executor_with_more_workers_than_this_machine_has_cores_is_filled():
    count = 8 * cpu_count() + 16
    busy, full, lock = [], threading.Event(), threading.Lock()

    def play(games):
        with lock:
            busy.append(games)
            if len(busy) == count:
                full.set()
        full.wait(0.1)
        with lock:
            busy.remove(games)
        return sum(games)

    def plan():
        return (yield Stage([GameBatch(play, range(30 * count))]))

    with ThreadPoolExecutor(count) as pool:
        assert run_plan(plan(), pool) == [sum(range(30 * count))]
    assert full.is_set()


@pytest.mark.parametrize(
    "plan",
    [
        lambda config: simulate(config, 40),
        lambda config: compare(config, config, 40),
        lambda config: sweep(config, PARAMETERS["rounds"], [2, 3], 40),
        lambda config: tune(config, [parse_goal("rounds_mean=..2.5")], [PARAMETERS["rounds"]], 40),
    ],
    ids=["simulate", "compare", "sweep", "tune"],
)
def test_provisional_results_grow_and_do_not_affect_other_results(plan):
    config, seen = SimulationConfig.create(WHEEL, bots="grab2"), []
    job = Job(plan(config))
    assert job.so_far() is None
    job.step()
    while not job.finished:
        seen.append((result := job.so_far(), as_json(deepcopy(result))))
        job.step()
    assert seen[0][1] != seen[-1][1]
    assert all(as_json(result) == snapshot for result, snapshot in seen)
    assert as_json(job.result) == as_json(run_plan(plan(config)))


def test_an_interruption_cancels_what_is_left():
    def interrupt(_job):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_plan(sum_plan(range(10**9)), executor := ManualExecutor(), interrupt)
    assert {future.cancelled() for future, _, _ in executor.waiting} == {True}


def test_a_cancelled_job_is_not_finished():
    job = Job(sum_plan(range(10**9)), ManualExecutor())
    job.step()
    job.cancel()
    with pytest.raises(CancelledError):
        job.step()
    assert not job.finished


def test_without_workers_each_stage_begins_with_one_game_however_quick_the_last_was():
    def plan():
        yield Stage([GameBatch(len, range(5000))])
        (chunks,) = yield Stage([GameBatch(lambda games: [len(games)], range(5000))])
        return chunks

    chunks = run_plan(plan())
    assert (chunks[0], sum(chunks)) == (1, 5000)
