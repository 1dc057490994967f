"""Every game of scenarios.yaml, as a real file through `replay --json`."""

import json
from pathlib import Path

import pytest
import yaml

from ttm_editor.cli import main

SCENARIOS = yaml.safe_load((Path(__file__).parents[1] / "scenarios.yaml").read_bytes())


@pytest.mark.parametrize("scenario", SCENARIOS["scenarios"], ids=lambda scenario: scenario["name"])
def test_scenario(scenario, tmp_path, capsys):
    game = {
        "board": {"map": SCENARIOS["maps"][scenario["map"]], "rules": scenario.get("rules", {})},
        "players": scenario.get("players", 2),
        "deal": scenario.get("deal", {}),
        "dice": scenario["dice"],
        "moves": scenario["moves"],
    }
    path = tmp_path / "scenario.game.yaml"
    path.write_text(yaml.safe_dump(game))

    assert main(["replay", "--json", str(path)]) == 0
    state = json.loads(capsys.readouterr().out)
    players = {f"p{seat}": player for seat, player in enumerate(state["players"], 1)}
    for key, expected in scenario["expect"].items():
        found = {part: players[key][part] for part in expected} if key in players else state[key]
        assert found == expected, key
    assert main(["replay", str(path)]) == 0
