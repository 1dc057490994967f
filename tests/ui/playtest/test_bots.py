from dataclasses import replace

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from tests.playtest.small_games import board_of, staged
from tests.ui.playtest.user_input import (
    PATIENCE_MS,
    button,
    key,
    label,
    log_lines,
    offered,
    pick,
    play_to_the_end,
    press,
    wait_for_person,
)
from tests.ui.scripted import LEFT, click
from ttm_editor.bots.play_game import give_keys, play_out
from ttm_editor.bots.recorded_games import choose_move
from ttm_editor.bots.registry import make_bots
from ttm_editor.engine.recording.events import TurnBegan
from ttm_editor.engine.recording.logged_game import LoggedGame
from ttm_editor.engine.recording.state_json import state_of
from ttm_editor.files.board_file import load_board
from ttm_editor.files.paths import classic_path
from ttm_editor.playtest.hints.hint import Hint
from ttm_editor.playtest.seats import Seat, new_game
from ttm_editor.ui.playtest.event_playback import SPEEDS
from ttm_editor.ui.playtest.task_worker import TaskWorker

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier


def bot_game(board, bots, seed):
    """The record before the first move, and the same game played out with no window."""
    game = LoggedGame.seeded(board, len(bots), seed)
    players = make_bots(bots)
    give_keys(players, seed)
    play_out(game, players)
    return new_game(board, [Seat(bot, bot) for bot in bots], seed), game


def turns(window):
    return sum(isinstance(event, TurnBegan) for event in window.session.history.game.events)


def test_the_seed_gives_the_same_game_as_without_a_window(qtbot, open_game):
    board = load_board(classic_path())
    board = replace(board, rules=replace(board.rules, rounds=6))
    record, game = bot_game(board, ["balanced", "random", "expert", "grab2"], 11)
    window = open_game(record)
    play_to_the_end(qtbot, window)
    shown = window.session.history.game
    assert (shown.moves, shown.dice_source.history, state_of(shown)) == (
        game.moves,
        game.dice_source.history,
        state_of(game),
    )


def test_a_watched_game_begins_at_its_start_and_can_be_paused_stepped_and_undone(qtbot, launcher):
    record, game = bot_game(load_board(classic_path()), ["grab4", "grab4"], 2)
    launcher.watch(record.brought_up_to(game))
    window = launcher.window
    press(window, "pause")
    qtbot.wait(30)
    assert log_lines(window) == []
    for expected in (0, 1, 2, 3):
        played = len(log_lines(window))
        press(window, "step")
        qtbot.waitUntil(
            lambda n=expected, p=played: turns(window) == n and len(log_lines(window)) > p,
            timeout=PATIENCE_MS,
        )
        qtbot.wait(20)
        assert turns(window) == expected
    window.commands["undo"].trigger()
    assert turns(window) == 2
    press(window, "pause")
    play_to_the_end(qtbot, window)
    assert window.session.history.game.events == game.events


def test_a_game_in_which_a_hunted_player_escapes_is_animated_to_its_end(qtbot, open_game, monkeypatch):
    monkeypatch.setitem(SPEEDS, "instant", 0.01)
    record, game = bot_game(board_of(rounds=3), ["grab1", "grab1"], 1)
    assert any(player.escaped for player in game.state.players)
    window = open_game(record)
    qtbot.waitUntil(lambda: window.session.scene.state.over, timeout=PATIENCE_MS)
    assert window.session.scene.event_count == len(game.events)


def test_undo_goes_back_past_the_bots_to_a_persons_decision(qtbot, open_game):
    window = open_game(staged("roll", dice=(1, 1), cards={}, bots=(None, "grab1")))
    before = window.session.history.record
    click(window.view, "C4")
    wait_for_person(qtbot, window)
    assert label(window, "round") == "Round 2 of 20"
    key(window, Key.Key_Z, modifier=CTRL)
    assert window.session.history.record == before


def test_an_answer_that_comes_after_an_undo_is_dropped(qtbot, open_game):
    record = staged("roll", dice=(1, 1), bots=(None, "expert"))
    window = open_game(record)
    click(window.view, "C4")
    while not window.session.thinking:
        assert window.session.history.bot_to_move
        QApplication.processEvents()
    key(window, Key.Key_Z, modifier=CTRL)
    # The one worker answers in order, so the stale answer is in before the hint.
    key(window, Key.Key_H)
    qtbot.waitUntil(lambda: "would" in label(window, "detail"), timeout=PATIENCE_MS)
    assert window.session.history.record.moves == record.moves

    advice = choose_move(record, "expert")
    assert label(window, "detail").startswith(f"The expert would go {advice} and ")
    assert button(window, advice).isDefault()
    key(window, Key.Key_Return)
    assert window.session.history.game.moves[len(record.moves)] == advice


def test_a_seat_is_handed_to_a_bot_in_the_middle_of_a_move(qtbot, open_game):
    window = open_game(staged("roll", "east", dice=(2, 2)))
    QTest.mouseClick(window.findChild(QToolButton, "kind-1"), LEFT)
    pick(window, "kinds-1", "grab1")
    assert offered(window) == []
    wait_for_person(qtbot, window)
    assert label(window, "headline") == "Orange’s turn"


def test_a_worker_that_dies_pauses_the_game_and_none_outlives_the_window(qtbot, open_game, launcher):
    def workers():
        children = psutil.Process().children()
        return [child for child in children if child not in others and "spawn_main" in str(child.cmdline())]

    others = psutil.Process().children()
    window = open_game(new_game(board_of(), [Seat("A", "grab1"), Seat("B"), Seat("C", "grab1")], 1))
    wait_for_person(qtbot, window)
    (worker,) = workers()
    worker.kill()
    window.commands["again"].trigger()
    qtbot.waitUntil(window.notice.isVisible, timeout=PATIENCE_MS)
    assert "died" in window.notice.message.text()
    press(window, "pause")
    wait_for_person(qtbot, window)
    launcher.close_all()
    assert workers() == []


def test_an_unknown_bot_is_replaced_by_a_person(open_game):
    window = open_game(staged(bots=("<b>wily" + "y" * 500, "Bold")))
    assert window.session.history.seats == [Seat("Blue"), Seat("Orange", "bold")]
    assert "no bot called “<b>wily" in window.notice.message.text()
    assert offered(window) == ["roll"]
    assert window.minimumSizeHint().width() < 1280


def test_f5_during_a_watched_game_starts_a_playtest(launcher, document):
    record, game = bot_game(document.board, ["grab1", "grab1"], 2)
    launcher.watch(record.brought_up_to(game))
    launcher.play()
    assert "start" in offered(launcher.window)


@pytest.fixture
def hinted(qtbot, open_game, monkeypatch):
    """Blue holds a treasure, and the expert says to give it away."""
    monkeypatch.setattr(
        TaskWorker, "submit", lambda _, task, on_result: on_result(Hint("give treasure to 3"))
    )
    moves = ("start D2", "roll", "east", "east", "flip", "roll", "west", "pass", "roll", "south", "east")
    window = open_game(replace(staged(*moves, dice=(1,) * 7), players=3))
    key(window, Key.Key_H)
    assert label(window, "detail") == "The expert would give a treasure to Green."
    return window


def test_enter_selects_the_hinted_gift(hinted):
    key(hinted, Key.Key_Return)
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Return)
    assert log_lines(hinted)[-1] == "Blue gives a treasure to Green"


def test_a_hint_is_not_shown_for_an_earlier_moment(hinted):
    key(hinted, Key.Key_PageUp)
    assert "expert" not in label(hinted, "detail")
    assert button(hinted, "play-on").isDefault()
