"""What holds in every game, on any board, under any rules, whatever is played."""

from dataclasses import replace
from itertools import cycle
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.random_games import any_boards, play_randomly, snapshot
from ttm_editor.board.grid import BlockKind
from ttm_editor.engine.dice_source import DiceSource, WantedRoll, seeded_faces
from ttm_editor.engine.errors import DiceError, IllegalMoveError
from ttm_editor.engine.game import Game
from ttm_editor.engine.legal import legal_moves
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.phases import START
from ttm_editor.engine.pieces import NOWHERE
from ttm_editor.engine.recording import events as ev
from ttm_editor.engine.recording.deal import dealt_cards, initial_state, shuffled_deal
from ttm_editor.engine.recording.logged_game import LoggedGame
from ttm_editor.engine.recording.record import Record, replay
from ttm_editor.engine.recording.state_json import state_of
from ttm_editor.rules.dice import Dice

seeds = st.integers(0, 2**48)
games = given(any_boards, seeds)


def begin(board, seed):
    return LoggedGame.seeded(board, board.default_players, seed)


def finished(board, seed):
    game = begin(board, seed)
    for _ in play_randomly(game, seed):
        pass
    return game


def happened(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def record_of(game, board, seed):
    return Record(board, board.default_players, shuffled_deal(board, seed)).brought_up_to(game)


@games
def test_cards_are_conserved(board, seed):
    game, deal = begin(board, seed), shuffled_deal(board, seed)
    state, rules = game.state, board.rules
    for _ in play_randomly(game, seed):
        taken = happened(game, ev.CardTaken)
        hidden = [deal[spot] for spot in state.card_faces()]
        assert sorted(hidden + [each.kind.name for each in taken]) == sorted(deal.values())
        gained = sum(each.treasures for each in taken)
        gained += rules.first_out_bonus * any(player.escaped for player in state.players)
        removed = happened(game, ev.Caught) if rules.monsters.lost_treasure == "removed" else []
        held = sum(player.treasures for player in state.players) + sum(state.ground.values())
        assert held + sum(catch.treasures for catch in removed) == gained
        shields = sum(each.kind.shields for each in taken) - len(happened(game, ev.Shielded))
        assert sum(player.shields for player in state.players) == shields
        assert all(min(player.treasures, player.shields) >= 0 for player in state.players)
        assert sum(player.big for player in state.players) + (state.big_at != NOWHERE) == 1
        assert all(count > 0 for count in state.ground.values())


@games
def test_only_the_escaped_stand_on_exits_and_no_one_on_rock(board, seed):
    game = begin(board, seed)
    state, blocks = game.state, board.graph.kinds
    for _ in play_randomly(game, seed):
        for player in state.players:
            if player.at != NOWHERE:
                assert blocks[player.at] != BlockKind.ROCK
                assert (blocks[player.at] == BlockKind.EXIT) == player.escaped
        assert all(blocks[monster.at] not in BlockKind.ROCK + BlockKind.EXIT for monster in state.monsters)


@games
def test_every_game_ends_and_the_wealthiest_who_escaped_win(board, seed):
    game = finished(board, seed)
    state = game.state
    assert state.over
    assert state.round <= board.rules.rounds
    assert all(not player.inside for player in state.players)
    scores = {escape.seat: state.players[escape.seat].wealth for escape in happened(game, ev.Escaped)}
    best = [seat for seat in scores if scores[seat] == max(scores.values())]
    winners = {"shared": sorted(best), "first_out": best[:1], "last_out": best[-1:]}
    assert list(state.winners) == winners[board.rules.tie_break]


@games
def test_players_walk_from_block_to_block_and_no_further_than_they_rolled(board, seed):
    at, steps = {}, 0
    for event in finished(board, seed).events:
        match event:
            case ev.StartTaken(seat, spot) | ev.Caught(seat=seat, sent_to=spot):
                at[seat] = spot
            case ev.Rolled(_, faces, penalty, steps, encumbrance=load):
                assert steps == max(sum(faces) + board.rules.movement.dice.modifier - penalty - load, 0)
            case ev.CardTaken(kind=kind):
                steps = max(steps + kind.steps, 0)
            case ev.Walked(seat, path=path):
                assert path
                for spot in path:
                    assert spot in board.graph.neighbours[at[seat]]
                    at[seat], steps = spot, steps - 1
                assert steps >= 0


@games
def test_a_monster_goes_straight_for_its_target_as_far_as_it_rolled(board, seed):
    graph, monsters = board.graph, board.rules.all_monsters
    in_play = [name for name in monsters if monsters[name].enabled]
    at = dict(zip(in_play, cycle(graph.lairs or graph.big_blocks)))
    for event in finished(board, seed).events:
        match event:
            case (
                ev.StartTaken(seat, spot)
                | ev.Caught(seat=seat, sent_to=spot)
                | ev.Walked(seat, path=[*_, spot])
            ):
                at[seat] = spot
            case ev.Hunted(monster, target, faces=faces, bonus=bonus, path=path):
                distance = graph.distances_from([at[target]])
                assert path[0] == at[monster]
                steps = max(sum(faces) + monsters[monster].dice.modifier + bonus, 0)
                assert len(path) - 1 == min(steps, distance[path[0]])
                assert [distance[spot] for spot in path] == [distance[path[0]] - n for n in range(len(path))]
                at[monster] = path[-1]


@games
def test_a_replay_gives_the_same_game(board, seed):
    game = finished(board, seed)
    again = replay(record_of(game, board, seed))
    assert (snapshot(again.state), again.events) == (snapshot(game.state), game.events)


@settings(max_examples=20)
@games
def test_an_illegal_move_or_roll_changes_nothing(board, seed):
    game, random = begin(board, seed), Random(seed)
    words = [
        "roll",
        "north",
        "south",
        "stop",
        "flip",
        "take",
        "face-up",
        "drop big",
        "give big to 1",
        "start A1",
        "",
    ]
    for _ in play_randomly(game, seed):
        before = snapshot(game.state), len(game.events), len(game.moves), len(game.dice_source.history)
        with pytest.raises(IllegalMoveError):
            game.play(random.choice([word for word in words if word not in legal_moves(game.state)]))
        with pytest.raises(DiceError):
            game.enter_dice([1])
        assert before == (
            snapshot(game.state),
            len(game.events),
            len(game.moves),
            len(game.dice_source.history),
        )


@games
def test_a_game_without_a_log_is_the_same_game(board, seed):
    logged, deal = finished(board, seed), shuffled_deal(board, seed)
    state = initial_state(board, board.default_players, deal)
    game = Game(state, dealt_cards(state.board, deal), DiceSource(seed), Listener())
    for move in logged.moves:
        game.play(move)
    assert snapshot(state) == snapshot(logged.state)
    assert game.dice_source.history == logged.dice_source.history


@games
def test_applying_the_events_gives_the_state_of_the_game(board, seed):
    game, applied = begin(board, seed), 0
    state = initial_state(board, board.default_players, shuffled_deal(board, seed))
    for _ in play_randomly(game, seed):
        for event in game.events[applied:]:
            event.apply(state)
        applied = len(game.events)
        # Events tell what has happened, not what is asked next.
        untold = {"phase": None, "seat": None} if game.state.phase is START else {"phase": None}
        assert snapshot(state) | untold == snapshot(game.state) | untold
    assert state.over


def dice_by_roller(game):
    rolled = {}
    for event in game.events:
        match event:
            case ev.RolledForFirst(roller, face):
                rolled.setdefault(roller, []).append(face)
            case ev.Rolled(roller, faces) | ev.Hunted(roller, faces=faces):
                rolled.setdefault(roller, []).extend(faces)
    return rolled


@games
def test_each_roller_has_the_same_dice_whatever_is_played(board, seed):
    other = begin(board, seed)
    for _ in play_randomly(other, seed + 1):
        pass
    first, second = dice_by_roller(finished(board, seed)), dice_by_roller(other)
    for roller in first.keys() & second.keys():
        both = min(len(first[roller]), len(second[roller]))
        assert first[roller][:both] == second[roller][:both]


def test_rollers_have_fair_and_independent_dice():
    source, die = DiceSource(1), Dice(1, 6)
    rolls = {
        who: [source.roll(source.dice_of(who), die) for _ in range(3000)] for who in (0, 1, "greedy", "angry")
    }
    for who, faces in rolls.items():
        assert all(420 < faces.count(face) < 580 for face in range(1, 7))
        for other in rolls.keys() - {who}:
            assert 420 < sum(a == b for a, b in zip(faces, rolls[other], strict=True)) < 580


@given(seeds, st.integers(0, 300), st.integers(1, 10))
def test_a_die_does_not_depend_on_how_the_dice_are_grouped(seed, rolled, count):
    singly = [seeded_faces(seed, WantedRoll(0, Dice(1, 20)), rolled + n)[0] for n in range(count)]
    assert list(seeded_faces(seed, WantedRoll(0, Dice(count, 20)), rolled)) == singly


@given(any_boards, seeds, st.floats(0, 1))
def test_resuming_never_rerolls(board, seed, share):
    game = finished(board, seed)
    cut = int(share * len(game.moves))
    resumed = replay(replace(record_of(game, board, seed), moves=tuple(game.moves[:cut])))
    resumed.dice_source.seed = seed
    for move in game.moves[cut:]:
        resumed.play(move)
    assert resumed.events == game.events


@games
def test_typed_dice_give_the_same_game_as_seeded_dice(board, seed):
    game = finished(board, seed)
    typed, dice = (
        LoggedGame(board, board.default_players, shuffled_deal(board, seed)),
        iter(game.dice_source.history),
    )
    for move in game.moves:
        typed.play(move)
        while typed.dice_source.wanted:
            assert not legal_moves(typed.state)
            typed.enter_dice([next(dice) for _ in range(typed.dice_source.wanted.dice.count)])
    assert (state_of(typed), typed.events) == (state_of(game), game.events)


@settings(max_examples=20)
@games
def test_playing_on_from_a_copy_leaves_the_original_alone(board, seed):
    game = begin(board, seed)
    for number, _ in enumerate(play_randomly(game, seed)):
        if number == 30:
            break
    before = snapshot(game.state)
    assert snapshot(game.state.copy()) == before
    for _ in play_randomly(Game(game.state.copy(), game.cards, DiceSource(seed), Listener()), seed):
        pass
    assert snapshot(game.state) == before
