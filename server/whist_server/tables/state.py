"""A table, the entries of its log, and the fold of one into the other.

These structs are stored as JSON: changing them changes the store's format.
"""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import Seat
from whist_protocol.fold import fold
from whist_protocol.shapes import ERASED_NAME, Hands, Human, Layout
from whist_protocol.snapshot import Snapshot

from ..study.finished_deal import line_without, stints_without

Right = Literal["own", "shared", "lent"]
"""A seat is shared if its own person let the newcomer in, and lent if they were not there."""


class Proof(Struct, frozen=True, omit_defaults=True, gc=False):
    """One way of proving to be the person in a seat."""

    token_hash: str | None
    """None once the token has been voided. Its player can still come back by their key."""
    player: str | None = None
    key_version: int = 0
    """The token is good only while this is the player's."""
    salt: int | None = None
    """With the player's key it gives the token again."""
    right: Right = "own"


class Occupant(Struct, frozen=True, omit_defaults=True, gc=False):
    """What only the server knows of somebody who has a seat, or waits for one."""

    person: str
    player: str | None = None
    """Whose seat it is."""
    proofs: tuple[Proof, ...] = ()
    gone_since: float | None = None
    """By the store's clock."""
    idle: bool = False
    """Connected, but a stand-in was called for them."""
    heir: bool = False
    """The table fell to them in their absence, and they have not been back since."""
    program: bool = False
    played: int = 0
    """Rubbers, or games where there are none."""
    in_a_row: int = 0

    @property
    def playing_as(self) -> str | None:
        """The player whose record goes with the seat now."""
        return next((each.player for each in self.proofs if each.right == "lent"), self.player)


class Knock(Struct, frozen=True, gc=False):
    """Somebody says that they are this person, and waits to be let in."""

    person: str
    proof: Proof


class Entry(Struct, omit_defaults=True, gc=False):
    """One move: its events as a watcher sees them, and what it changed that is not public."""

    events: list[e.Event]
    hands: Hands | None = None
    """As dealt, or as a take-back leaves them."""
    occupants: dict[Seat, Occupant] | None = None
    reason: str | None = None
    """Why a bot played its card."""
    at: int | None = None
    """When a card was played, in Unix time."""
    helped: bool = False
    """Somebody was given help with this deal. The others hear of it only with the score."""
    waiting: dict[str, Occupant] | None = None
    knocks: dict[Seat, Knock] | None = None
    barred: dict[str, float] | None = None
    aliases: dict[str, list[str]] | None = None
    published: int | None = None
    guests_until: float | None = None
    erased: list[str] | None = None
    """People whose chat goes and, unless they are still seated, whose names go."""
    records: dict[str, bytes | None] | None = None
    """Finished deals to write anew. They are stored beside the log, and not in the entry."""

    def plays_a_card(self) -> bool:
        return e.CardPlayed in map(type, self.events)

    def takes_back(self) -> bool:
        """Then everybody must be greeted afresh, since events don't return a seat's cards."""
        return self.hands is not None and e.TakenBack in map(type, self.events)

    def is_ordinary(self) -> bool:
        """A card with more to come, which leaves everybody's seat and status as they were."""
        events = self.events
        if self.occupants is not None or self.hands or not events:
            return False
        return type(events[0]) is e.CardPlayed and type(events[-1]) is e.Turn

    def is_aside(self) -> bool:
        """A line of chat, or a `ready` that isn't the last."""
        alone = len(self.events) == 1 and self.occupants is None and not self.erased
        return alone and type(self.events[0]) in (e.Chat, e.ReadyChanged)


class Table(Struct, omit_defaults=True):
    format: Literal[3]
    public: Snapshot
    hands: Hands
    occupants: dict[Seat, Occupant]
    presets: list[Layout]
    reasons: list[str | None]
    """One for each card of this deal."""
    helped: bool = False
    tournament: str | None = None
    """The code of the tournament whose table this is."""
    club: str | None = None
    """Likewise."""
    guests_until: float = 0.0
    """By the store's clock, until when a member's invite lets others in to a club's table."""
    waiting: dict[str, Occupant] = {}
    """By person, those who wait to cut in."""
    knocks: dict[Seat, Knock] = {}
    regrouped: bool = False
    """Players have changed seats since the last deal."""
    barred: dict[str, float] = {}
    """Until when the removed are kept out, by their players' ids and their tokens' hashes."""
    ever_seated: list[str] = []
    """The first two people to have sat here."""
    aliases: dict[str, list[str]] = {}
    """For erasing: the people whom a player has sat as, besides their own id here."""
    in_deal: dict[str, str] = {}
    """By person, the players who have had a seat during this deal."""
    last_card_at: int | None = None
    published: int = 0
    """The finished deals up to this one have reached every record and tournament."""
    erasures: int = 0

    def apply(self, entry: Entry) -> None:
        public = self.public
        for event in entry.events:
            if event.seq != public.seq + 1:
                raise ValueError("the log has a gap")
            fold(public, event)
            if type(event) is e.CardPlayed:
                self.hands[event.seat].remove(event.card)
                self.reasons.append(entry.reason)
                self.last_card_at = entry.at
            elif type(event) is not e.Turn:
                self._note(event, entry)
        if entry.occupants is not None or not entry.is_ordinary():
            self._take_private_changes(entry)

    def _note(self, event: e.Event, entry: Entry) -> None:
        if entry.hands and type(event) is e.Dealt:
            self.hands, self.reasons = _copy_hands(entry.hands), []
            self.presets, self.helped, self.regrouped = self.presets[1:], False, False
            self.in_deal = {}
        elif entry.hands and type(event) is e.TakenBack:
            self.hands, self.reasons = _copy_hands(entry.hands), self.reasons[: event.kept]
        elif type(event) is e.SeatChanged:
            self.regrouped |= event.reason == "moved"
            if event.person and event.person.id not in self.ever_seated:
                self.ever_seated = [*self.ever_seated, event.person.id][:2]

    def _take_private_changes(self, entry: Entry) -> None:
        self.helped |= entry.helped
        self.guests_until = entry.guests_until or self.guests_until
        self.published = max(self.published, entry.published or 0)
        if entry.occupants is not None:
            self.occupants = entry.occupants
        if entry.waiting is not None:
            self.waiting = entry.waiting
        if entry.knocks is not None:
            self.knocks = entry.knocks
        if entry.barred is not None:
            self.barred = entry.barred
        if entry.aliases is not None:
            self.aliases = entry.aliases
        if entry.occupants is not None or entry.hands:
            seated = {one.person: one.player or one.playing_as for one in self.occupants.values()}
            self.in_deal = {who: player for who, player in seated.items() if player} | self.in_deal
        if entry.erased:
            self._erase(entry.erased)

    def _erase(self, people: Collection[str]) -> None:
        public, gone = self.public, {each for each in people if not self.find(each)}
        self.erasures += 1
        self.in_deal = {who: player for who, player in self.in_deal.items() if who not in gone}
        public.talk = [
            each for each in public.talk if not (each.person and each.person.id in people)
        ]
        public.waiting_talk = [line for line in public.waiting_talk if line.person.id not in people]
        public.leavers = [
            replace(each, name=ERASED_NAME, reason="left") if each.person in gone else each
            for each in public.leavers
        ]
        public.sheet = [line_without(line, gone) for line in public.sheet]
        if deal := public.deal:
            deal.earlier = stints_without(deal.earlier, gone)
            deal.seen = [replace(s, name=ERASED_NAME) if s.person in gone else s for s in deal.seen]
            deal.visitors = {each.seat: each.name for each in deal.seen}

    def copy(self) -> "Table":
        """Copies just the parts that `apply` changes in place."""
        old = self.public
        public = replace(
            old,
            seats=old.seats.copy(),
            games={"NS": list(old.games["NS"]), "EW": list(old.games["EW"])},
            sheet=[*old.sheet[:-1], *map(replace, old.sheet[-1:])],
            deal=old.deal and replace(old.deal, played=list(old.deal.played)),
        )
        return replace(
            self,
            public=public,
            hands=_copy_hands(self.hands),
            occupants=dict(self.occupants),
            waiting=dict(self.waiting),
            reasons=list(self.reasons),
        )

    def seat_of(self, person: str) -> Seat | None:
        return next((seat for seat, each in self.occupants.items() if each.person == person), None)

    @property
    def everybody(self) -> list[Occupant]:
        return [*self.occupants.values(), *self.waiting.values()]

    def find(self, person: str) -> Occupant | None:
        return next((each for each in self.everybody if each.person == person), None)

    def find_player(self, player: str | None) -> Occupant | None:
        """Their own place, or one that they were let in to."""
        for each in self.everybody if player else ():
            if each.player == player or any(proof.player == player for proof in each.proofs):
                return each
        return None

    def proven_by(self, token_hash: str) -> tuple[Seat | None, Proof, Occupant] | None:
        """Somebody who waits has no seat."""
        for seat, occupant in self.occupants.items():
            for proof in occupant.proofs:
                if proof.token_hash == token_hash:
                    return seat, proof, occupant
        waiting = self.waiting.values()
        found = ((None, proof, each) for each in waiting for proof in each.proofs)
        return next((each for each in found if each[1].token_hash == token_hash), None)

    @property
    def deals_finished(self) -> int:
        deal = self.public.deal
        return deal.number - (self.public.phase == "playing") if deal else 0

    def status(self, seat: Seat) -> str | None:
        """None for a bot."""
        player = self.public.seats[seat]
        return player.status if isinstance(player, Human) else None

    def seats_with(self, *statuses: str) -> list[Seat]:
        seats = self.public.seats
        return [s for s in self.occupants if type(p := seats[s]) is Human and p.status in statuses]

    @property
    def awake(self) -> bool:
        """With nobody present, nothing is played, unless a drive's other tables would wait."""
        return bool(self.seats_with("present")) or self.public.settings.tournament == "drive"

    @property
    def played_out(self) -> bool:
        """A tournament's table has so many deals, and no more."""
        return bool(self.tournament) and len(self.public.sheet) == self.public.settings.length

    @property
    def awaited(self) -> list[Seat]:
        """The people for whom the table is waiting."""
        public, people = self.public, self.seats_with("present", "away")
        if public.phase == "between_deals":
            return [seat for seat in people if seat not in public.ready]
        if public.deal and public.deal.claimed:
            return []
        turn = public.deal and public.deal.turn
        return [seat for seat in people if seat == (turn.seat if turn else public.host)]

    def must_agree(self, asker: Seat) -> list[Seat]:
        """Whose word a take-back needs. A program agrees by itself."""
        seats = self.public.seats
        people = [seat for seat in self.seats_with("present", "away") if seat != asker]
        return [seat for seat in people if not getattr(seats[seat], "program", False)]

    def bot_level(self, seat: Seat) -> str | None:
        """The level at which the server plays this seat now; None if it doesn't."""
        deal = self.public.deal
        if deal and deal.take_back:  # its card would end the request before anybody could answer
            return None
        if deal and deal.claimed:
            return "normal"
        player = self.public.seats[seat]
        if isinstance(player, Human):
            return "normal" if player.status == "stand_in" else None
        return player.level


def _copy_hands(hands: Hands) -> Hands:
    return Hands(N=hands["N"][:], E=hands["E"][:], S=hands["S"][:], W=hands["W"][:])
