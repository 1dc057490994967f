from collections import Counter

import pytest

from tests.lab.boards import MIRRORED, WHEEL, measure
from ttm_editor.board.board import Board
from ttm_editor.board.grid import Grid
from ttm_editor.engine.listener import Listener
from ttm_editor.lab.running.jobs import run_plan
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.lab.stats.summary import starts_with_heat


class Witness(Listener):
    def __init__(self):
        self.counts, self.games = Counter(), Counter()

    def on_start_taken(self, state):
        self.games[state.player.start] += 1

    def on_turn(self, state):
        self.player = state.player

    def on_step(self, step):
        self.counts["footfall", self.player.start, step.to] += 1

    def on_trap_sprung(self, state):
        self.counts["traps", self.player.start, self.player.at] += 1

    def before_catch(self, state, monster, player):
        self.counts["catches", player.start, player.at] += 1


@pytest.mark.parametrize("board", [WHEEL, MIRRORED])
@pytest.mark.parametrize("key", ["footfall", "catches", "traps"])
def test_a_starts_heat_is_what_its_player_did_in_the_games_that_used_it(board, key):
    config, witness, graph = SimulationConfig.create(board, 2, "grab2"), Witness(), board.graph
    config.play(range(60), witness)
    summary = run_plan(measure(config, 60))
    for start in graph.starts:
        heat = summary.heat(key, graph.cell(start))
        counts = {cell: witness.counts[key, start, graph.block_at(cell)] for cell in heat}
        assert heat == {cell: count / witness.games[start] for cell, count in counts.items()}
    assert any(summary.heat(key).values())


def test_a_large_board_with_many_starts_is_counted_only_as_a_whole():
    board = Board(Grid.from_text(" ".join(["E#" * 64, "." * 128, "TB" + "#" * 126, *["#" * 128] * 40])))
    summary = run_plan(measure(SimulationConfig.create(board, 2, "grab1"), 3))
    assert starts_with_heat(board.graph) == []
    assert "footfall_by_start" not in summary.tally
    assert any(summary.heat("footfall").values())
