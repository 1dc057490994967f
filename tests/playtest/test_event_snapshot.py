from hypothesis import given
from hypothesis import strategies as st

from tests.playtest.small_games import random_game, staged
from tests.strategies import playable_boards
from ttm_editor.engine.monster_forecast import forecast_monster
from ttm_editor.engine.recording.deal import shuffled_deal
from ttm_editor.engine.recording.events import Caught
from ttm_editor.engine.recording.record import Record, replay
from ttm_editor.playtest.event_snapshot import Scene
from ttm_editor.playtest.score_history import score_histories


def in_view(state):
    players = [
        (p.at, p.start, p.treasures, p.big, p.wealth, p.penalty, p.shields, p.status) for p in state.players
    ]
    pieces = [monster.at for monster in state.monsters], state.card_faces(), state.big_at, state.ground
    return players, pieces, state.round, state.steps_left, state.winners, state.over


@given(playable_boards() | playable_boards(house=True), st.integers(0, 999))
def test_applying_the_events_gives_the_engines_state(board, seed):
    record = Record(board, board.default_players, shuffled_deal(board, seed))
    scene = Scene(record)
    for game in random_game(board, seed):
        for event in game.events[scene.event_count :]:
            scene.apply(event)
        assert in_view(scene.state) == in_view(game.state)

    for player, fortune in zip(game.state.players, score_histories(record, game.events), strict=True):
        times = [time for time, _ in fortune.wealth]
        assert times == sorted(times)
        assert fortune.wealth[-1][1] == player.wealth
        assert len(fortune.catches) == sum(
            isinstance(e, Caught) and e.seat == player.seat for e in game.events
        )


@given(playable_boards(house=True), st.integers(0, 999))
def test_a_monsters_intent_can_be_told_after_any_event(board, seed):
    """Such as the walk onto an exit, after which the player is still inside."""
    scene = Scene(Record(board, board.default_players, shuffled_deal(board, seed)))
    *_, game = random_game(board, seed)
    for event in game.events:
        scene.apply(event)
        for monster in scene.state.monsters:
            if forecast := forecast_monster(scene.state, monster):
                target = scene.state.players[forecast.target].at
                distance = scene.state.board.distances[monster.at][target]
                assert forecast.distance == distance - (target in board.graph.exits)


def test_a_catch_is_charted_at_its_turn_with_what_was_lost():
    rules = {"greedy.enabled": "no", "rounds": 1}
    record = staged("roll", "east", "east", "flip", "roll", "east", dice=(1, 1, 6, 1, 1, 1), rules=rules)
    blue, orange = score_histories(record, replay(record).events)
    assert blue.catches == [(0.5, 1)]
    assert blue.wealth == [(0, 0), (0.5, 1), (0.5, 0), (1, 0)]
    assert (blue.escaped_in, orange.escaped_in) == (None, 1)
