"""A copy of a table on which a move's steps are tried, and the entry that they add up to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.cards import SEATS, Seat, clockwise_from, partner_of
from whist_protocol.shapes import Bot, Games, Hands, Human, Person, Player, Waiter

from ...config import Config
from ...engine import dealing
from ..state import Entry, Knock, Occupant, Table

_Value = TypeVar("_Value")

# Phileas Fogg and those whom Verne sat down to whist with him.
BOT_NAMES: dict[Seat, str] = {"N": "Fogg", "E": "Stuart", "S": "Aouda", "W": "Ralph"}


@dataclass(frozen=True, slots=True)
class Context:
    """All that a decision may depend on, besides the table and the command."""

    rng: Random
    config: Config = field(default_factory=Config)
    now: Callable[[], float] = lambda: 0.0
    """The store's clock."""
    out_of_patience: Callable[[Seat], bool] = lambda _: False


class Draft:
    def __init__(self, table: Table, context: Context) -> None:
        self._before, self.table, self.context = table, table.copy(), context
        self.public, self.occupants = self.table.public, self.table.occupants
        self.events: list[e.Event] = []
        self.erased: list[str] | None = None
        self._hands: Hands | None = None
        self._reason: str | None = None

    def entry(self) -> Entry | None:
        """None if nothing has changed."""
        before, now = self._before, self.table
        entry = Entry(
            self.events,
            self._hands,
            _if_changed(before.occupants, now.occupants),
            self._reason,
            waiting=_if_changed(before.waiting, now.waiting),
            knocks=_if_changed(before.knocks, now.knocks),
            barred=_if_changed(before.barred, now.barred),
            aliases=_if_changed(before.aliases, now.aliases),
            erased=self.erased,
        )
        return None if entry == Entry([]) else entry

    def emit(self, event: Callable[[int], e.Event]) -> None:
        """Adds the event, made for the next `seq`."""
        self.add(Entry([event(self.public.seq + 1)]))

    def add(self, step: Entry) -> None:
        self.table.apply(step)
        self.events += step.events
        self._hands = step.hands or self._hands
        self._reason = step.reason or self._reason

    def put(self, seat: Seat, player: Player, reason: str, person: Person | None = None) -> None:
        """A person is the one who sat there, unless another is given."""
        if type(player) is Human:
            person = person or self.public.people[seat]
        self.emit(lambda seq: e.SeatChanged(seq, seat, player, reason, person))

    def update(self, occupant: Occupant) -> None:
        """Wherever that person is, seated or waiting."""
        if seat := self.table.seat_of(occupant.person):
            self.occupants[seat] = occupant
        else:
            self.table.waiting[occupant.person] = occupant

    def waiter(self, person: str) -> Waiter:
        return next(each for each in self.public.waiting if each.person.id == person)

    def human(self, person: str) -> Human:
        seat = self.table.seat_of(person)
        found = self.public.seats[seat] if seat else self.waiter(person).player
        assert isinstance(found, Human)
        return found

    def show_as(self, person: str, human: Human, reason: str, ids: Person | None = None) -> None:
        """Changes how somebody appears, seated or waiting."""
        if human == self.human(person) and reason in ("status", "renamed"):
            return
        if seat := self.table.seat_of(person):
            self.put(seat, human, reason, ids)
        else:
            old = self.waiter(person)
            new = replace(old, player=human, person=ids or old.person)
            self.set_waiting([new if each is old else each for each in self.public.waiting])

    def set_waiting(self, waiting: list[Waiter]) -> None:
        if waiting != self.public.waiting:
            self.emit(lambda seq: e.WaitingChanged(seq, waiting))

    def add_alias(self, player: str, person: str) -> None:
        aliases = self.table.aliases
        self.table.aliases = aliases | {player: sorted({*aliases.get(player, ()), person})}

    def set_knocks(self, knocks: dict[Seat, Knock]) -> None:
        if knocks != self.table.knocks:
            self.add(Entry([e.KnocksChanged(self.public.seq + 1, list(knocks))], knocks=knocks))

    def set_status(self, person: str, status: str) -> None:
        self.show_as(person, replace(self.human(person), status=status), "status")

    def set_ready(self, seats: list[Seat]) -> None:
        if seats != self.public.ready:
            self.emit(lambda seq: e.ReadyChanged(seq, seats))

    def set_totals(self, totals: dict[Seat, int]) -> None:
        if totals != self.public.totals:
            self.emit(lambda seq: e.TotalsChanged(seq, totals))

    def set_host(self, host: Seat, owner: Seat | None) -> None:
        if (host, owner) != (self.public.host, self.public.owner):
            self.emit(lambda seq: e.HostChanged(seq, host, owner, deserted=not self.occupants))

    def set_settings(self, **changes: object) -> None:
        settings = replace(self.public.settings, **changes)
        if settings != self.public.settings:
            self.emit(lambda seq: e.SettingsChanged(seq, settings))

    def bot_for(self, seat: Seat) -> Bot:
        """The one that sits there, or else one that sits nowhere, at the level that is due."""
        settings, seats = self.public.settings, self.public.seats
        name = seats[seat].name
        if type(seats[seat]) is Human:
            taken = [seats[other].name for other in SEATS if type(seats[other]) is Bot]
            name = next(BOT_NAMES[s] for s in clockwise_from(seat) if BOT_NAMES[s] not in taken)
        return Bot(name, settings.partner if partner_of(seat) in self.occupants else settings.level)

    def deal(self) -> None:
        presets = self.table.presets
        if presets:
            layout = presets[0]
        else:
            layout = dealing.shuffled(
                dealing.next_dealer(self.public, self.context.rng), self.context.rng
            )
        chosen = bool(presets) and not self.table.tournament  # a challenge's were shuffled
        before = self.public
        if self.table.regrouped:  # the games won so far were other pairs'
            before = replace(before, games=Games(NS=[], EW=[]))
        events = dealing.opening_events(before, layout, preset=chosen)
        self.add(Entry(events, hands=layout.hands))


def _if_changed(before: _Value, now: _Value) -> _Value | None:
    return None if now == before else now
