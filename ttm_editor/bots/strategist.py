"""The opponents: bots that plan their routes, weigh the monsters and know what score they must beat."""

from operator import itemgetter

from ttm_editor.bots.appraisal import Appraiser, Option
from ttm_editor.bots.base import Bot, lot
from ttm_editor.bots.outlook import outlooks_of
from ttm_editor.bots.survey import survey_of
from ttm_editor.bots.tactics import is_spare, lays_face_up, start_merit, worth_parting
from ttm_editor.bots.temperament import Temperament
from ttm_editor.engine import moves
from ttm_editor.engine.moves import Move
from ttm_editor.engine.table import UNSEEN, Table

WORTH = itemgetter(0)


class Strategist(Bot):
    """Plans a whole move at its first choice. The one surprise that a move can hold, a trap, ends it."""

    def __init__(self, seed: int, seat: int, temperament: Temperament = Temperament()) -> None:
        super().__init__(seed, seat)
        self.temperament = temperament
        self._table: Table | None = None
        self._round = self._steps = self._flips = 0
        self._ways: tuple[str, ...] = ()
        self._stops = self._takes = False

    def choose(self, table: Table) -> Move:
        if table is not self._table:
            self.sit_at(table)
        phase = table.phase
        if phase == "way":
            walked = self._steps - table.steps_left
            if table.round != self._round or not (walked < len(self._ways) or self._stops):
                self.adopt(table, self._plan(table))
                walked = 0
            return self._ways[walked] if walked < len(self._ways) else moves.STOP
        if phase == "turn":
            return self._before_roll(table)
        if phase == "trap":
            return (
                moves.FACE_UP
                if self.temperament.up and lays_face_up(table, self._appraiser, self.temperament.up)
                else moves.FACE_DOWN
            )
        if phase == "start":
            return self.best(table, table.choices, lambda move: start_merit(table, self._survey, move))
        if table.round != self._round or self._steps - table.steps_left > len(self._ways):
            self.adopt(table, self._plan(table))
        if phase == "loot":
            return moves.TAKE if self._takes else moves.LEAVE
        if self._flips and table.cards[table.players[table.seat].at] == UNSEEN:
            self._flips -= 1
            return moves.FLIP
        return moves.PASS

    def sit_at(self, table: Table) -> None:
        former, self._table, self._round = self._table, table, 0
        if not former or former.dungeon is not table.dungeon or former.rules is not table.rules:
            self._survey = survey_of(table.dungeon, table.rules)
            self._outlooks = outlooks_of(self._survey.scale, self.temperament)
        self._appraiser = self.appraiser(table)

    def appraiser(self, table: Table) -> Appraiser:
        return Appraiser(table, self._survey, self._outlooks, self.salt)

    def adopt(self, table: Table, option: Option) -> None:
        """Play this move from here on."""
        _, (_, self._ways, left), (self._flips, self._takes, _, _) = option
        self._round, self._steps, self._stops = table.round, table.steps_left, not left

    def _plan(self, table: Table) -> Option:
        options = self._appraiser.options(table.steps_left)
        options.sort(key=WORTH)
        tied = 1
        while tied < len(options) and options[-tied - 1][0] == options[-1][0]:
            tied += 1
        return options[-1 - lot(self.salt, table.round, table.steps_left, 1) % tied if tied > 1 else -1]

    def _before_roll(self, table: Table) -> Move:
        player = table.players[table.seat]
        if (
            player.treasures + player.big < 2
            or not self.temperament.part
            or not is_spare(table, self._appraiser, self.temperament.part)
        ):
            return moves.ROLL
        return worth_parting(table, self.appraiser, self.best)
