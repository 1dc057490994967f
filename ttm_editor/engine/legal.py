"""Which moves are legal."""

from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.moves import FACE_DOWN, FACE_UP, FLIP, HANDOVERS, LEAVE, PASS, ROLL, STOP, TAKE, Move
from ttm_editor.engine.phases import CARD, LOOT, START, TRAP, TURN, WAY
from ttm_editor.engine.pieces import Monster, Player
from ttm_editor.engine.steps import Step

_ANSWERS = [TAKE, LEAVE, FLIP, PASS, FACE_UP, FACE_DOWN]
"""To the questions within a move."""


def legal_moves(state: GameState) -> tuple[Move, ...]:
    """There are none while the game waits for dice, or once it is over."""
    if state.phase is WAY:
        directions = [step.direction for step in open_steps(state)]
        return (*directions, STOP) if may_stop(state) else tuple(directions)
    if state.phase is TURN:
        candidates = [ROLL, *HANDOVERS] if state.player.wealth else [ROLL]
    elif state.phase is START:
        candidates = list(state.board.starts)
    else:
        candidates = _ANSWERS
    return tuple([move for move in candidates if is_legal(state, move)])


def is_legal(state: GameState, move: Move) -> bool:
    if state.phase is WAY:
        return step_named(state, move) is not None or (move == STOP and may_stop(state))
    if state.phase is TURN:
        return move == ROLL or _may_hand_over(state, move)
    if state.phase is START:
        return move in state.board.starts and _is_free_start(state, state.board.starts[move])
    if state.phase is CARD:
        return move in (FLIP, PASS)
    if state.phase is LOOT:
        return move in (TAKE, LEAVE)
    return state.phase is TRAP and move in (FACE_UP, FACE_DOWN)


def open_steps(state: GameState) -> tuple[Step, ...]:
    """The steps that the player to play may take next (rule 11)."""
    if state.last_step is None:
        return state.board.steps.from_block[state.player.at]
    return state.board.steps.after_step[state.last_step.index]


def step_named(state: GameState, direction: Move) -> Step | None:
    """The open step that a move takes, if it is such a move."""
    if state.phase is not WAY:
        return None
    for step in open_steps(state):
        if step.direction == direction:
            return step
    return None


def may_stop(state: GameState) -> bool:
    """Rule 11: where stopping early is allowed, it comes after at least one step."""
    return state.board.may_stop_early and state.last_step is not None


def may_pick_up(state: GameState) -> bool:
    """Rule 9: a player who has dropped a card takes no loot and flips no card in that turn."""
    return not state.has_dropped


def may_hand_over_any(state: GameState) -> bool:
    """Rule 9: a turn allows one drop or gift."""
    return not (state.has_dropped or state.has_given)


def must_end_here(state: GameState) -> bool:
    """Rule 13.4: the player is asked about loot on an open trap, which then springs."""
    return state.phase is LOOT and state.has_open_trap(state.player.at)


def monster_in_the_way(state: GameState, block: int) -> Monster | None:
    """The monster that meets a player who walks onto a block (rules 13.2 and 24)."""
    if state.board.walking_into_monster_is_catch and not state.board.is_sanctuary[block]:
        for monster in state.monsters:
            if monster.at == block:
                return monster
    return None


def is_caught_on_entering(state: GameState, block: int) -> bool:
    """Whether a monster on a block would end the move of the player to play (rules 13.2, 19 and 27)."""
    if monster_in_the_way(state, block) is None:
        return False
    return not (state.player.shields and effects.is_changed_by_catch(state, state.player, block))


def hazards(state: GameState) -> tuple[int, ...]:
    """The blocks, exits aside, on which a move ends as soon as they are entered (rules 13.2 and 13.4)."""
    blocks = tuple(state.open_traps) if state.open_traps else ()
    if state.board.walking_into_monster_is_catch:
        blocks += tuple([each.at for each in state.monsters if is_caught_on_entering(state, each.at)])
    return blocks


def _is_free_start(state: GameState, block: int) -> bool:
    """Rule 7."""
    for player in state.players:  # noqa: SIM110 - a generator is slow when compiled
        if player.start == block:
            return False
    return True


def _may_hand_over(state: GameState, move: Move) -> bool:
    """Rules 9 and 31."""
    if move not in HANDOVERS or not may_hand_over_any(state):
        return False
    big, to = HANDOVERS[move]
    if not (state.player.big if big else state.player.treasures > 0):
        return False
    return to is None or (to < len(state.players) and _may_receive(state, state.players[to]))


def _may_receive(state: GameState, other: Player) -> bool:
    if other is state.player or not other.inside or not state.board.allows_gifts:
        return False
    return state.board.distances.from_block(state.player.at).to[other.at] <= state.board.give_range
