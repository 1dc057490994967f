"""The outcomes of games, as integer counts.

Counts add up exactly in any order, so no result depends on how games are split among workers. Memory use
does not grow with the number of games.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ttm_editor.engine.playable_board import playable
from ttm_editor.engine.recording.record import Record, replay_to
from ttm_editor.lab.running.jobs import GameBatch
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.lab.stats.game_counter import GameCounter
from ttm_editor.lab.stats.game_outcome import GameOutcome, win_results_of
from ttm_editor.lab.stats.metrics import METRICS

RecordCallback = Callable[[int, Record], str | None]
"""Saves a game. Returns why it could not, or None."""


@dataclass
class Tally:
    games: int = 0
    counts: defaultdict[Hashable, Counter[Any]] = field(default_factory=lambda: defaultdict(Counter))
    """Samples by metric key, win results by position, and observations by kind."""
    first_games: dict[tuple[int, int, int], int] = field(default_factory=dict)
    """The number of the first game with each (catches, winning score, lead changes)."""
    save_error: str = ""

    def __getitem__(self, name: Hashable) -> Counter[Any]:
        return self.counts.get(name) or Counter()

    def __iter__(self) -> Iterator[Hashable]:
        """Iterate explicitly, or `in` and `for` would call `__getitem__` with 0, 1, 2... for ever."""
        return iter(self.counts)

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally(self.games + other.games, save_error=self.save_error or other.save_error)
        for tally in (self, other):
            for name, counter in tally.counts.items():
                total.counts[name].update(counter)
            for stats, number in tally.first_games.items():
                total.first_games[stats] = min(number, total.first_games.get(stats, number))
        return total


def tally_batch(config: SimulationConfig, games: range, keep: RecordCallback | None = None) -> GameBatch:
    return GameBatch(partial(_tally_only, config, keep), games)


def play_games(
    config: SimulationConfig, games: range, keep: RecordCallback | None = None
) -> tuple[Tally, list[GameOutcome]]:
    counter, save_error = GameCounter(playable(config.board)), ""
    if keep is None:
        config.play(games, counter)
    else:
        for number in games:
            error = keep(number, config.record(number, counter))
            save_error = save_error or error or ""
    return replace(_tally_of(counter, games), save_error=save_error), counter.outcomes


def tally_record(record: Record, number: int) -> Tally:
    """Count a finished game that began with the set-up."""
    counter = GameCounter(playable(record.board))
    replay_to(counter, record)
    return _tally_of(counter, range(number, number + 1))


def _tally_of(counter: GameCounter, games: range) -> Tally:
    tally, outcomes = Tally(len(games)), counter.outcomes
    tally.counts.update(counter.counts())
    for metric in METRICS.values():
        if metric.sample:
            tally.counts[metric.key].update(map(metric.sample, outcomes))
    for player, count in Counter(
        [player for outcome in outcomes for player in outcome.player_results]
    ).items():
        for position, result in win_results_of(player).items():
            tally.counts[position][result] += count
    for number, outcome in zip(games, outcomes, strict=True):
        tally.first_games.setdefault((outcome.catches, outcome.score, outcome.lead_changes), number)
    return tally


def _tally_only(config: SimulationConfig, keep: RecordCallback | None, games: range) -> Tally:
    return play_games(config, games, keep)[0]
