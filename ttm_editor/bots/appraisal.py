"""Rate each way in which a player can end their move. A simulation spends most of its time here."""

from collections.abc import Container, Sequence

from ttm_editor.bots.base import lot
from ttm_editor.bots.cards import Cards
from ttm_editor.bots.danger import Curve
from ttm_editor.bots.forecast import Forecast
from ttm_editor.bots.hauls import BIG, LOOT, TREASURE
from ttm_editor.bots.outlook import Deeds, Outlook, Outlooks
from ttm_editor.bots.routes import CAUGHT, OUT, TRAPPED, Walk
from ttm_editor.bots.survey import Route, Survey
from ttm_editor.engine.table import ANGRY, GREEDY, INSIDE, NOWHERE, UNSEEN, Table
from ttm_editor.model.dungeon import UNREACHABLE

Option = tuple[float, Walk, Deeds]
"""A whole move, and what it is worth."""

_CARD_SCENT, _PILE_SCENT = 12.0, 60.0
"""How strongly an unseen card, and each treasure lying open, draws a bot from afar."""
_HALF_LURE = 8.0
"""How many cards in the rings around a block give half the greatest lure."""


class Appraiser:
    """An eye on one table, for the player to play."""

    def __init__(self, table: Table, survey: Survey, outlooks: Outlooks, salt: int) -> None:
        self._table, self._survey, self._outlooks, self._salt = table, survey, outlooks, salt
        self.cards = Cards(table, survey)

    def size_up(self) -> tuple[Outlook, Curve]:
        """The long view, and the chance at each distance from Angry that it goes for someone else or falls short."""
        table, cards = self._table, self.cards
        if cards.showing != table.cards:
            cards.catch_up(table)
        rules, me = table.rules, table.players[table.seat]
        from_angry = table.dungeon.distances[table.monsters.get(ANGRY, self._survey.lair)]
        inside, best, lead, decoy, big_left = 1, -1, 0, UNREACHABLE, True
        for player in table.players:
            if player is me:
                continue
            wealth = player.treasures
            if player.big:
                wealth += rules.big_treasure_value
                big_left = player.status == INSIDE
            if player.status == INSIDE:
                inside += 1
                if wealth > lead:
                    lead = wealth
                if from_angry[player.at] < decoy:
                    decoy = from_angry[player.at]
            elif wealth > best:
                best = wealth
        treasures = cards.treasures + sum(table.ground.values()) if table.ground else cards.treasures
        outlook = self._outlooks[rules.rounds - table.round, treasures, inside, best, lead, big_left]
        return outlook, outlook.danger.angry[0 if table.big_at == NOWHERE and big_left else decoy]

    def options(self, steps: int, margin: float = 0.0) -> list[Option]:
        """The best moves for so many steps, and all that are within `margin` of them. Worse ones may slip in."""
        table, survey, cards = self._table, self._survey, self.cards
        outlook, angry = self.size_up()
        player, distances, lair = table.players[table.seat], table.dungeon.distances, survey.lair
        monsters, big_at, ground = table.monsters, table.big_at, table.ground
        from_greedy, from_angry = distances[monsters.get(GREEDY, lair)], distances[monsters.get(ANGRY, lair)]
        in_time, way_out, unseen = outlook.in_time, cards.way_out, cards.unseen
        from_big, raiding = distances[lair], outlook.raiding
        if big_at == NOWHERE:
            raiding = outlook.raiding_later
        elif big_at != lair:
            from_big, raiding = distances[big_at], outlook.danger.raiding[outlook.turns, way_out[big_at]]
        ladder = outlook.ladders[player.treasures * TREASURE + player.big, cards.sixths, big_at != NOWHERE]
        trail = None
        found: list[Option] = []
        least = -1.0
        for end, left, flight, on_the_way, around, loot, walk in self._routes(steps):
            for floor, hope, greedy, hunted, rung in ladder[(on_the_way & unseen).bit_count() + loot]:
                if left < 0 and left != TRAPPED:
                    worth = floor + (rung[4] if left == OUT else -1e-6)
                else:
                    spared = greedy[from_greedy[end] + flight] * (hunted or angry)[from_angry[end] + flight]
                    if floor + spared * hope < least:
                        continue
                    afresh, stay, lure, raid, prize, carrying, _ = rung
                    out, to_big = way_out[end], from_big[end]
                    near: float = (around & unseen).bit_count()
                    if left or ground or not near:
                        scent, from_trail = trail = trail or self._find_trail()
                        near += scent / (from_trail[end] + 4)
                        if left == TRAPPED:
                            out, to_big = out + survey.penalty, to_big + survey.penalty
                        elif left:
                            out, to_big = max(out - left, 1 + out // 8), max(to_big - left, to_big // 4)
                            near *= 1 + left / 4
                    stay += lure * near / (near + _HALF_LURE) + raid * raiding[to_big]
                    if prize > stay and (leave := prize * carrying[out]) > stay:
                        stay = leave
                    worth = floor + spared * (in_time[out] * (afresh + stay) - afresh)
                if worth >= least:
                    found.append((worth, walk, rung[6]))
                    if worth - margin > least:
                        least = worth - margin
        return found

    def _routes(self, steps: int) -> list[Route]:
        """The survey's routes, with what lies on them now."""
        table, survey = self._table, self._survey
        routes = survey.routes[table.players[table.seat].at, table.heading, steps]
        lurking = table.monsters.values() if table.rules.monsters.walk_into == "caught" else ()
        strewn = table.ground or (table.big_at != survey.lair and table.big_at != NOWHERE)
        if table.dropped or table.phase in ("loot", "card") or survey.lair != table.big_at != NOWHERE:
            return [self._follow(route[-1], lurking) for route in routes]
        if lurking or strewn or self.cards.open_traps:
            clear = self.cards.open_traps.union(lurking, table.ground).isdisjoint
            return [route if clear(route[-1][0]) else self._follow(route[-1], lurking) for route in routes]
        return routes

    def _follow(self, walk: Walk, lurking: Container[int]) -> Route:
        table, at = self._table, self._table.player.at
        path, ways, left = walk
        for walked, spot in enumerate(path, 1):
            if spot in lurking or spot in self.cards.open_traps:
                path, ways, left = path[:walked], ways[:walked], CAUGHT if spot in lurking else TRAPPED
                break
        if table.phase == "loot" and at in self.cards.open_traps:
            path, ways, left = (), (), TRAPPED
        looted = set() if table.dropped else {*path, at} if table.phase == "loot" else set(path)
        flipped = looted | {at} if table.phase == "card" else looted
        loot = (table.big_at in looted) * BIG + sum([table.ground.get(spot, 0) for spot in looted]) * TREASURE
        return self._survey.route(at, (path, ways, left), flipped, loot)

    def _find_trail(self) -> tuple[float, Sequence[int]]:
        """The scent of the most tempting card or pile, and the distances from it."""
        table = self._table
        distances = table.dungeon.distances
        from_here = distances[table.player.at]
        if table.ground:
            rated = [((from_here[spot] + 4) / count, spot) for spot, count in table.ground.items()]
        elif self.cards.unseen:
            rated = [(from_here[spot], spot) for spot, showing in table.cards.items() if showing == UNSEEN]
        else:
            return 0.0, from_here
        nearest = min(rated)[0]
        tied = sorted([spot for distance, spot in rated if distance == nearest])
        spot = tied[lot(self._salt, table.round, 0, 0) % len(tied)]
        return _PILE_SCENT * table.ground[spot] if table.ground else _CARD_SCENT, distances[spot]
