"""What a bot knows of the cards."""

from collections.abc import Iterable
from math import ceil

from ttm_editor.bots.survey import IN_ALL_RINGS, RINGS, Survey
from ttm_editor.engine.table import OPEN_TRAP, UNSEEN, Table

_ROUGHLY = (0.15, 0.15, 0.35, 0.35, 0.35, 0.65, 0.65, 0.65, 0.87, 0.87, 1.0)
"""Stands in for a chance, by its tenths, so that like situations share their reckoning."""


class Cards:
    """Follows the cards on one table as they are turned."""

    __slots__ = ("_survey", "good", "open_traps", "treasures", "turned", "unseen", "way_out")

    def __init__(self, table: Table, survey: Survey) -> None:
        self._survey = survey
        self.unseen = survey.all_cards
        """The unseen cards that may be treasures, as bits to match `Survey.rings`."""
        self.open_traps: frozenset[int] = frozenset()
        cards = table.cards
        self._note(table, [spot for spot in table.dungeon.card_blocks if cards.get(spot) != UNSEEN])

    def catch_up(self, table: Table) -> None:
        self._note(table, table.turned[self.turned :])

    def _note(self, table: Table, spots: Iterable[int]) -> None:
        survey, deck = self._survey, table.rules.deck
        for spot in spots:
            self.unseen &= ~(IN_ALL_RINGS << survey.first_bit[spot])
            if table.cards.get(spot) == OPEN_TRAP:
                self.open_traps |= {spot}
        self.way_out = survey.way_out[self.open_traps]
        self.turned = len(table.turned)
        """How much of `Table.turned` has been noted."""
        count = self.unseen.bit_count() // len(RINGS)
        treasures, traps = deck.treasures - table.treasures_found, deck.traps - table.traps_found
        # A staged deal may hold cards that the deck lacks.
        sound = treasures >= 0 <= traps and treasures + traps >= count > 0
        good = treasures / (treasures + traps) if sound else 0.5
        if not good:
            self.unseen = 0
        self.good = _ROUGHLY[int(good * 10)]
        """The chance that an unseen card is a treasure."""
        self.treasures = ceil(good * count)
        """About how many are left."""
