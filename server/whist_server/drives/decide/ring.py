"""One room's tables after a move, put right for those who have come, gone or sat out."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from whist_protocol.cards import SEATS, Seat, partner_of
from whist_protocol.tournaments import Chairs

from ..state import Entrant
from . import movement

_NOBODY = Entrant("nobody", "")  # partners the odd one out; as a bot, it is last in line


class Ring:
    """Everybody who is still in gets one chair, but for those left over from the fours."""

    def __init__(self, entrants: Sequence[Entrant], moved: Sequence[Chairs]) -> None:
        self._entrants = {entrant.id: entrant for entrant in entrants}
        self._ways = {entrant.id: entrant.way for entrant in entrants}
        playing = [entrant for entrant in entrants if entrant.status == "in"]
        self.tables = [chairs.copy() for chairs in moved[: len(playing) // 4]]
        seated = {chairs[seat] for chairs, seat in self._chairs()}
        self.waiting = [e.id for e in sorted(playing, key=lambda e: e.bot) if e.id not in seated]
        self._fill_empty_chairs()
        self._add_tables()

    def take_turns(self, turns: Mapping[str, tuple[int, int]], *, keep_partners: bool) -> None:
        """Those who would miss another round change places with those whose turn it is.

        `turns` has how often each has sat out, and when last. Players keep their way where they
        can, but a fair turn comes first.
        """
        chairs_left, out, partner = self._chairs(), [], None
        newcomer = max(turns.values(), default=(0, 0))
        for entrant in self.waiting if self.tables else ():
            way = self._ways[entrant]
            ranked = [
                (times, who != partner, self._ways[who] != way, last, -index)
                for index, who in enumerate(chairs[seat] for chairs, seat in chairs_left)
                for times, last in [turns.get(who, newcomer)]
            ]
            chairs, seat = chairs_left.pop(ranked.index(min(ranked)))
            out.append(chairs[seat])
            partner = chairs[partner_of(seat)] if keep_partners else None
            self._sit(entrant, chairs, seat)
        self.waiting = out or self.waiting

    def turned(self) -> list[Entrant]:
        """Those whose way is new, or who had only wished for it."""
        seated = {chairs[seat] for chairs, seat in self._chairs()}
        turned = []
        for old in self._entrants.values():
            way = self._ways[old.id]
            card = old.card or (way if old.id in seated else None)
            if (new := replace(old, way=way, card=card, partner=None)) != old:
                turned.append(new)
        return turned

    def _chairs(self) -> list[tuple[Chairs, Seat]]:
        return [(chairs, seat) for chairs in self.tables for seat in SEATS]

    def _sit(self, entrant: str, chairs: Chairs, seat: Seat) -> None:
        self._ways[entrant], chairs[seat] = self._ways[chairs[seat]], entrant

    def _fill_empty_chairs(self) -> None:
        for only_heirs in (True, False):
            for chairs, seat in self._chairs():
                sitter = self._entrants[chairs[seat]]
                if sitter.status == "in":
                    continue
                taker = self._heir_of(sitter) if only_heirs else self.waiting[0]
                if taker in self.waiting:
                    self.waiting.remove(taker)
                    self._sit(taker, chairs, seat)

    def _heir_of(self, entrant: Entrant) -> str:
        others = dict(self._entrants) if entrant.heir else {}  # each once: heirs may make a circle
        while entrant.status != "in" and (heir := others.pop(entrant.heir or "", None)):
            entrant = heir
        return entrant.id

    def _add_tables(self) -> None:
        if len(self.waiting) < 4:
            return
        line = [self._entrants[entrant] for entrant in self.waiting]
        pairs = movement.pair_up([*line, *[_NOBODY] * (len(line) % 2)])
        pairs.sort(key=lambda pair: _NOBODY.id in pair)
        for up, down in pairs:
            self._ways[up], self._ways[down] = "up", "down"
        playing = len(line) // 4 * 2
        self.tables += movement.first_tables(pairs[:playing])
        self.waiting = [one for pair in pairs[playing:] for one in pair if one != _NOBODY.id]
