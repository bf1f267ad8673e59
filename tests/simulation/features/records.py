"""Each deal that a player finished is in their record once, in order, with its par.

The records are read when the tables are long gone, so nothing can hang on somebody's looking.
"""

from collections import Counter
from dataclasses import dataclass

from tests.simulation.feature import Feature, hears
from whist_protocol import Snapshot
from whist_protocol import events as e
from whist_protocol.cards import side_of
from whist_protocol.tournaments import Tournament

_TAKEN_UP_IN = 10
"""Seconds. A deal that a kill holds up can be passed by one at an unrelated table meanwhile."""


@dataclass
class Ended:
    table: str
    cards: tuple
    tricks: dict
    people: dict
    """Each seat's id."""
    tournament: str | None
    heard_at: float


class Records(Feature):
    def __init__(self, world):
        super().__init__(world)
        self._ended, self._last_in_play, self._drives = {}, {}, {}
        self.owed = Counter()
        """By player and kind of tournament, how many deals a score sheet says that they played."""

    @hears(e.Turn)
    def note_a_deal_in_play(self, device, turn):
        if turn.legal:  # it can't end before this seat has played
            deal = device.table, device.view.deal.number
            self._last_in_play[deal] = self.world.time()

    @hears(Snapshot, e.Score)
    def note_a_finished_deal(self, device, _):
        table = device.view.table
        if table.phase == "between_deals" and table.sheet:
            line, cards = table.sheet[-1], tuple(table.deal.played)
            people = {seat: sitter.person for seat, sitter in line.players.items()}
            now, kind = self.world.time(), table.settings.tournament
            ended = Ended(device.table, cards, line.tricks, people, kind, now)
            known = self._ended.setdefault((device.table, line.number), ended)
            assert known.cards == cards, "a deal was played twice"

    @hears(Tournament)
    def note_a_drives_tables(self, device, seen):
        self._drives.update({table.table: seen.code for table in seen.tables})

    def tricks_at(self, code):
        """North-South's, by deal, as far as anybody saw."""
        return {n: each.tricks["NS"] for (at, n), each in self._ended.items() if at == code}

    async def years_later(self):
        for person in list(self.world.people):
            if person.keys and (device := await self.world.sign_in(person)):
                await self._check_the_record(device)
                device.close()

    async def _check_the_record(self, device):
        seats, record = self.world.features["Seats"], await device.do("record")
        recorded = {}
        for past in reversed(record.recent):
            cards = tuple((await device.do("review", deal=past.number, record=True)).played)
            assert len(cards) == 52, f"a deal in {device.owner}'s record has lost its cards"
            assert cards not in recorded, f"a deal is twice in {device.owner}'s record"
            assert past.par is not None, f"a deal in {device.owner}'s record has no par"
            if past.tournament:
                assert {past.game_result, past.rubber_result} == {None}, "a tournament won a game"
            recorded[cards] = past
        assert device.me.deals == record.deals
        if record.deals > len(recorded):
            return  # the wire shows only the latest
        games = sum(each.games.played for each in record.results.values())
        assert games <= sum(bool(past.game_result) for past in record.recent), "a game too many"
        for kind in ("drive", "challenge"):
            found = sum(past.tournament == kind for past in record.recent)
            assert found >= self.owed[device.owner, kind], f"a {kind}'s deal is in no record"

        mine = []
        for deal, ended in self._ended.items():
            ids = {seat: (ended.table, id_) for seat, id_ in ended.people.items() if id_}
            own = [seat for seat, who in ids.items() if seats.holders.get(who) is device.owner]
            past = recorded.get(ended.cards)
            if own and ids[own[0]] not in seats.lent:
                assert past, f"deal {deal} is not in {device.owner}'s record"
                assert (past.seat, past.tricks) == (own[0], ended.tricks[side_of(own[0])])
                assert bool(past.tournament) == bool(ended.tournament), "a deal is misnamed"
                mine.append((past.number, deal, ended))
            elif past and ended.tournament != "challenge":  # there, all may play the same cards
                who = ids.get(past.seat)
                unsure = who and (who in seats.lent or who not in seats.holders)
                assert unsure, f"deal {deal} is in {device.owner}'s record, and is not theirs"
        self._check_the_order(sorted(mine, key=lambda each: each[0]))
        self.world.met["deals recorded"] += len(mine)

    def _check_the_order(self, deals):
        for index, (_, first, _) in enumerate(deals):
            for _, second, ended in deals[index + 1 :]:
                in_play_at = self._last_in_play.get(first, 0)
                one, other = (self._drives.get(code, code) for code in (first[0], second[0]))
                wrong = ended.heard_at + (0 if one == other else _TAKEN_UP_IN) < in_play_at
                if first[0] == second[0]:
                    wrong = first[1] > second[1]
                assert not wrong, f"a record lists {first} before {second}, out of order"
