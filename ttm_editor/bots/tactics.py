"""The choices outside a move: a start block, a drop or a gift, and which way up to lay a trap."""

from collections.abc import Callable
from statistics import fmean

from ttm_editor.bots.appraisal import Appraiser
from ttm_editor.bots.hauls import BIG, TREASURE
from ttm_editor.bots.odds import at_least, typical_rolls
from ttm_editor.bots.survey import Survey
from ttm_editor.engine import moves
from ttm_editor.engine.game import Game
from ttm_editor.engine.moves import Move
from ttm_editor.engine.setup import start_choices
from ttm_editor.engine.table import INSIDE, Player, Table


def start_merit(table: Table, survey: Survey, move: Move) -> float:
    """Cards close by, and then the big treasure."""
    spot = start_choices(table.dungeon)[move]
    from_lair = table.dungeon.distances[survey.lair][spot]
    return survey.rings[spot].bit_count() + 10 * table.rules.movement.dice.mean / (from_lair + 1)


def lays_face_up(table: Table, appraiser: Appraiser, up) -> bool:
    """Whether the trap underfoot, left open, would be in a rival's way rather than in the player's own."""
    me = table.player
    outlook, _ = appraiser.size_up()
    distances, way_out = table.dungeon.distances[me.at], appraiser.cards.way_out
    lair = table.dungeon.big_blocks[0]
    from_lair = table.dungeon.distances[lair]

    def on_way_out(spot: int) -> bool:
        return spot != me.at and distances[spot] + way_out[me.at] == way_out[spot]

    def on_way_in(player: Player) -> bool:
        return distances[player.start] + distances[lair] == from_lair[player.start]

    rivals = [player for player in table.players if player.status == INSIDE and player is not me]
    if any(table.wealth(rival) > max(table.wealth(me), 1) and on_way_out(rival.at) for rival in rivals):
        return up != 3 or not on_way_in(me)
    stake = outlook.stakes[me.treasures * TREASURE + me.big]
    leaving = stake.prize > stake.stay + stake.lure
    if up == 2:
        return not on_way_in(me) and any(map(on_way_in, rivals))
    if up == 4:
        return bool(rivals)
    return leaving and any(map(on_way_in, rivals))


def is_spare(table: Table, appraiser: Appraiser, part) -> bool:
    """Whether the player might be caught before getting out, and could win nearly as well with a card less."""
    player = table.player
    outlook, _ = appraiser.size_up()
    wealth, winning = table.wealth(player), outlook.winning
    less = wealth - 1 if player.treasures else 0
    return (
        outlook.turns > 0
        and winning[less] > max(part * winning[wealth], outlook.afresh)
        and at_least(appraiser.cards.way_out[player.at] + player.penalty, table.rules.movement.dice) < 0.8
    )


def worth_of_turn(table: Table, appraiser: Appraiser, rolls: list[int]) -> float:
    """What the player to play can expect of these rolls."""
    penalty = table.player.penalty
    return fmean([max([option[0] for option in appraiser.options(max(roll - penalty, 0))]) for roll in rolls])


def worth_parting(table, appraiser_of: Callable[[Table], Appraiser], best) -> Move:
    rolls = typical_rolls(table.rules.movement.dice, 3)

    def worth(move: Move) -> float:
        after = table.copy()
        if move != moves.ROLL:
            Game(after, (), None).play(move)
        return worth_of_turn(after, appraiser_of(after), rolls) - 0.01 * (move != moves.ROLL)

    return best(table, table.choices, worth)
