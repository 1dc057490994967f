"""What a bot knows of the cards."""

from ttm_editor.bots.survey import Survey
from ttm_editor.engine.table import OPEN_TRAP, UNSEEN, Table


class Cards:
    """Follows the cards on one table as they are flipped."""

    __slots__ = ("_count", "_survey", "open_traps", "showing", "sixths", "treasures", "unseen", "way_out")

    def __init__(self, table: Table, survey: Survey) -> None:
        self._survey = survey
        self.showing = survey.full_deal
        self._count = len(self.showing)
        self.unseen = survey.all_cards
        """The unseen cards that may be treasures, as bits to match `Survey.rings`."""
        self.open_traps: frozenset[int] = frozenset()
        self.way_out = survey.way_out[self.open_traps]
        self.catch_up(table)

    def catch_up(self, table: Table) -> None:
        for spot, showing in table.cards.items() ^ self.showing.items():
            if showing == UNSEEN:
                self.unseen &= ~self._survey.card_bits[spot]
                self._count -= 1
            elif showing == OPEN_TRAP:
                self.open_traps |= {spot}
        if self.open_traps:
            self.way_out = self._survey.way_out[self.open_traps]
        self.showing = table.cards.copy()
        deck = table.rules.deck
        treasures, traps = deck.treasures - table.treasures_found, deck.traps - table.traps_found
        # A staged deal may hold cards that the deck lacks.
        sound = treasures >= 0 <= traps and treasures + traps >= self._count > 0
        good = treasures / (treasures + traps) if sound else 0.5
        if not good:
            self.unseen = 0
        self.sixths = round(good * 6) or 1
        """The chance that an unseen card is a treasure."""
        self.treasures = int(good * self._count + 0.99)
        """About how many are left."""
