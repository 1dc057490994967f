"""The course of a game: set-up, turns, the monsters' moves and the end."""

from collections.abc import Sequence

from ttm_editor.engine import effects, hunting, legal
from ttm_editor.engine.dice_source import DiceSource
from ttm_editor.engine.errors import IllegalMoveError
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.hunting import Sighting
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.moves import FACE_UP, FLIP, HANDOVERS, ROLL, TAKE, Move
from ttm_editor.engine.phases import CARD, LOOT, MONSTER_DICE, ORDER, PLAYER_DICE, TRAP, TURN, WAY
from ttm_editor.engine.pieces import Monster, Player
from ttm_editor.engine.steps import Step
from ttm_editor.rules.cards import CardKind
from ttm_editor.rules.dice import Dice
from ttm_editor.text_format import join_words

_D6 = Dice(1, 6)


class Game:
    """A state, and what its players cannot see: the face-down cards and the dice to come.

    After each call the game has run on until it is over, or needs a move or dice that no seed supplies. To
    look ahead, make a game from a guess at the cards and a copy of a state within a turn.
    """

    def __init__(
        self,
        state: GameState,
        cards: dict[int, CardKind],
        dice_source: DiceSource,
        listener: Listener,
        *,
        is_recorded: bool = True,
    ) -> None:
        self.state = state
        self.cards = cards
        """The card that each block was dealt."""
        self.dice_source = dice_source
        self._player_dice = [self.dice_source.dice_of(player.seat) for player in self.state.players]
        self._monster_dice = [self.dice_source.dice_of(monster.name) for monster in self.state.monsters]
        self.moves: list[Move] = []
        """Empty unless `is_recorded`."""
        self._is_recorded = is_recorded
        self._listener = listener
        self._contenders = state.players
        """The players who may yet begin the game."""
        self._contest: list[int] = []
        """What they have rolled for that so far."""
        self._sighting = Sighting()
        self._seats_met = 0
        """A bit for each seat that the moving monster has met."""
        self._next_monster = 0
        """The index of the first monster that has still to move after this turn."""

    def play(self, move: Move) -> None:
        state = self.state
        step = legal.step_named(state, move)
        if step is None and not legal.is_legal(state, move):
            raise IllegalMoveError(self._refusal(move))
        if self._is_recorded:
            self.moves.append(move)
        phase = state.phase
        if step is not None:
            self._walk(step)
        elif phase is WAY:
            self._end_turn()
        elif phase is TURN and move == ROLL:
            self._roll()
        elif phase is TURN:
            self._hand_over(move)
        elif phase is CARD:
            self._decide_on_card(move == FLIP)
        elif phase is LOOT:
            self._decide_on_loot(move == TAKE)
        elif phase is TRAP:
            self._lay_trap(move == FACE_UP)
        else:
            self._take_start(move)

    def enter_dice(self, faces: Sequence[int]) -> None:
        """Say what the dice that the game waits for show."""
        self.dice_source.fill(faces)
        if self.state.phase is ORDER:
            self._roll_for_first()
        elif self.state.phase is MONSTER_DICE:
            self._move_monsters()
        else:
            self._roll()

    def stand_still(self) -> None:
        """End the turn where the player stands. This is no legal move: it is for looking ahead."""
        self._end_turn()

    def move_monster(self, monster: Monster, target: Player, roll: int) -> None:
        """For a look-ahead, which tries each roll. The roll includes the dice's modifier."""
        self._sighting.look(self.state, monster, None)
        self._hunt(monster, target, roll)

    def _refusal(self, move: Move) -> str:
        if self.state.over:
            return f"'{move}' comes after the end of the game."
        if self.dice_source.wanted:
            return f"'{move}' must wait for a roll of {self.dice_source.wanted.dice}."
        choices = join_words(
            [f"'{choice}'" for choice in sorted(legal.legal_moves(self.state))], conjunction="or"
        )
        return f"'{move}' is not legal for player {self.state.seat + 1}, who can play {choices}."

    # Set-up

    def _take_start(self, move: Move) -> None:
        """Rule 7."""
        state = self.state
        effects.take_start(state.player, state.board.starts[move])
        self._listener.on_start_taken(state)
        if state.player.seat + 1 < len(state.players):
            state.player = state.players[state.player.seat + 1]
        else:
            state.phase = ORDER
            self._roll_for_first()

    def _roll_for_first(self) -> None:
        """Rule 8."""
        state = self.state
        while len(self._contenders) > 1:
            state.player = self._contenders[len(self._contest)]
            face = self.dice_source.roll(self._player_dice[state.player.seat], _D6)
            if self.dice_source.wanted is not None:
                return
            self._contest.append(face)
            self._listener.on_roll_for_first(state, face)
            if len(self._contest) == len(self._contenders):
                highest = max(self._contest)
                self._contenders = [
                    player for index, player in enumerate(self._contenders) if self._contest[index] == highest
                ]
                self._contest = []
        state.first = self._contenders[0].seat
        self._begin_round(self._contenders[0])

    # A turn

    def _begin_round(self, player: Player) -> None:
        self.state.round += 1
        self._listener.on_round(self.state)
        self._begin_turn(player)

    def _begin_turn(self, player: Player) -> None:
        effects.begin_turn(self.state, player)
        self.state.phase = TURN
        self._listener.on_turn(self.state)

    def _hand_over(self, move: Move) -> None:
        """Rule 9."""
        big, to = HANDOVERS[move]
        effects.hand_over(self.state, big, to)
        self._listener.on_handover(self.state, big, to)

    def _roll(self) -> None:
        """Rule 10."""
        state = self.state
        roll = self.dice_source.roll(self._player_dice[state.player.seat], state.board.dice)
        if self.dice_source.wanted is not None:
            state.phase = PLAYER_DICE
            return
        self._listener.before_move(state, roll)
        effects.begin_move(state, roll)
        self._walk_on()

    def _walk(self, step: Step) -> None:
        if self._enter(step):
            self._walk_on()

    def _walk_on(self) -> None:
        """Rule 11: take each step that leaves no choice."""
        state = self.state
        while state.steps_left:
            steps = legal.open_steps(state)
            if len(steps) > 1 or legal.may_stop(state):
                state.phase = WAY
                return
            if not self._enter(steps[0]):
                return
        self._end_turn()

    def _enter(self, step: Step) -> bool:
        """Rule 13. Returns whether the player walks straight on: nothing is asked, and the turn goes on."""
        state = self.state
        effects.take_step(state, step)
        self._listener.on_step(step)
        monster = legal.monster_in_the_way(state, step.to)
        if step.leads_out:
            self._listener.before_escape(state)
            effects.escape(state)
            self._end_turn()
        elif monster is not None and not self._meet(monster, state.player):
            self._end_turn()
        elif state.wealth_on(step.to) and legal.may_pick_up(state):
            state.phase = LOOT
        else:
            return self._meet_card()
        return False

    def _decide_on_loot(self, takes: bool) -> None:
        """Rule 13.3."""
        if takes:
            self._listener.before_taking_loot(self.state)
            effects.take_loot(self.state)
        if self._meet_card():
            self._walk_on()

    def _meet_card(self) -> bool:
        """Rules 13.4, 13.5 and 23. Returns whether the player walks straight on."""
        state = self.state
        if not state.has_card_or_pit(state.player.at):
            return True
        if state.has_open_trap(state.player.at):
            self._spring_trap()
            self._end_turn()
        elif legal.may_pick_up(state):
            state.phase = CARD
        else:
            return True
        return False

    def _decide_on_card(self, flips: bool) -> None:
        """Rule 13.5."""
        state = self.state
        if not flips:
            self._walk_on()
            return
        kind = self.cards[state.player.at]
        self._listener.before_flip(state, kind)
        effects.flip_card(state, kind)
        if kind.is_trap:
            self._spring_trap()
            state.phase = TRAP
        else:
            self._walk_on()

    def _spring_trap(self) -> None:
        effects.spring_trap(self.state)
        self._listener.on_trap_sprung(self.state)

    def _lay_trap(self, face_up: bool) -> None:
        if face_up:
            self.state.turn_trap_face_up(self.state.player.at)
        self._listener.on_trap_laid(self.state)
        self._end_turn()

    def _end_turn(self) -> None:
        effects.end_move(self.state)
        self.state.phase, self._next_monster = MONSTER_DICE, 0
        self._move_monsters()

    # The monsters and the end

    def _move_monsters(self) -> None:
        """Rule 14."""
        state = self.state
        while self._next_monster < len(state.monsters):
            monster = state.monsters[self._next_monster]
            target = (
                self._sighting.choose_target(state, monster) if hunting.moves_now(state, monster) else None
            )
            if target is not None:
                roll = self.dice_source.roll(self._monster_dice[self._next_monster], monster.definition.dice)
                if self.dice_source.wanted is not None:
                    return
                self._hunt(monster, target, roll)
            self._next_monster += 1
        self._pass_turn()

    def _hunt(self, monster: Monster, target: Player, roll: int) -> None:
        """Rules 16 to 19, after a sighting. It meets everyone on its path, its first block included."""
        state = self.state
        bonus = hunting.bonus(monster.definition, target.wealth, target.big, self._sighting.players_near)
        steps = max(roll + bonus, 0)
        self._listener.before_hunt(state, monster, steps)
        from_goal = state.board.distances.from_block(target.at)
        steps = min(steps, from_goal.to[monster.at])
        self._seats_met = 0
        for taken in range(steps + 1):
            if taken:
                monster.at = hunting.next_block(state.board, monster.at, from_goal)
            if taken >= self._sighting.least_distance:  # No one stands nearer than that.
                self._meet_all(monster)

    def _meet_all(self, monster: Monster) -> None:
        """Those on its block whom it has not met in this move."""
        for player in self.state.players:
            is_here = player.at == monster.at and hunting.is_exposed(self.state, player)
            if is_here and not self._seats_met & (1 << player.seat):
                self._seats_met |= 1 << player.seat
                self._meet(monster, player)

    def _meet(self, monster: Monster, player: Player) -> bool:
        """Rules 19 and 27. Returns whether a shield took the catch, so that a walker goes on."""
        state = self.state
        if not effects.is_changed_by_catch(state, player, player.at):
            self._listener.on_spared(state, monster, player)
        elif player.shields:
            effects.spend_shield(player)
            self._listener.on_shield_spent(state, monster, player)
            return True
        else:
            self._listener.before_catch(state, monster, player)
            effects.catch(state, player)
        return False

    def _pass_turn(self) -> None:
        """Rule 20."""
        state = self.state
        player = state.next_in_round()
        if player is not None:
            self._begin_turn(player)
            return
        player = state.first_in_round()
        if player is not None and state.round < state.board.rounds:
            self._begin_round(player)
        else:
            effects.end_game(state)
            self._listener.on_end(state)
