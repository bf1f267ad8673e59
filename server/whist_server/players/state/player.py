"""A player, the entries of their log, and the fold of one into the other."""

from typing import Literal

from msgspec import Struct, field

from whist_protocol.cards import Seat
from whist_protocol.players import OldRubbers, PastDeal
from whist_protocol.tournaments import MyDay

from ... import kinds
from .history import History, Result
from .luck import Sample
from .practice import Practice
from .record import Record
from .subscriptions import PastCall, Subscription

Mention = tuple[str, str]
"""The kind and the code of another log that may hold a player's name or id."""
Change = Literal["name", "key", "erasure"]

_DEVICE_TABLES_KEPT = 100


class Visit(Struct, frozen=True, omit_defaults=True):
    """A table that the player has been to. It is kept while that table is."""

    collected: int
    """The number of the last of its deals that has been looked at."""
    at: int
    """When the player last sat down or finished a deal there, in Unix time."""
    game: dict[str, int] = {}
    """How many deals of the game in play were against each kind of opponent, or preset."""
    rubber: dict[str, int] = {}


class Played(Struct, frozen=True):
    deal: PastDeal
    luck: dict[str, Sample]
    game: str
    rubber: str
    companions: list[str] = []
    """The other players whom the copy of its cards names."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """Each field that is given is a change."""

    key: tuple[str, int] | None = None
    """The hash of a key, and its version."""
    name: str | None = None
    zone: str | None = None
    portrait: str | None = None
    lesson: str | None = None
    imported: dict[str, dict[str, OldRubbers]] = {}
    subscriptions: list[Subscription] | None = None
    calls: list[PastCall] | None = None
    erased: bool = False
    spread: int | None = None
    """The changes up to this one have reached every other log."""
    mentions: list[Mention] = []
    pruned: list[Mention] | None = None
    visits: dict[str, Visit] = {}
    device_visit: tuple[str, Visit] | None = None
    seats: dict[str, float | None] = {}
    played: Played | None = None
    par: tuple[int, float, float | None] | None = None
    """A deal's number, its par and, if it counts, the tricks over that."""
    practice: Practice | None = None
    result: Result | None = None
    day: tuple[int, MyDay] | None = None
    forgotten: tuple[str, dict[int, dict[Seat, str]]] | None = None
    """An erased companion, and the names that recent deals have without them."""
    records: dict[str, bytes | None] | None = None
    """Copies of finished deals. They are stored beside the log, and not in the entry."""


class Player(Struct):
    format: Literal[3]
    key_hash: str = ""
    key_version: int = 0
    name: str | None = None
    zone: str | None = None
    portrait: str | None = None
    lessons: list[str] = field(default_factory=list)
    subscriptions: list[Subscription] = field(default_factory=list)
    calls: list[PastCall] = field(default_factory=list)
    changes: int = 0
    to_spread: list[Change] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)
    """The oldest first. Renaming and erasing go through them."""
    mentions_pruned_to: int = 0
    visits: dict[str, Visit] = field(default_factory=dict)
    device_visits: dict[str, Visit] = field(default_factory=dict)
    """The last tables on their own devices, so that a deal which is sent again counts once."""
    seats: dict[str, float] = field(default_factory=dict)
    """The ordinary tables that may hold their seat, and since when by the store's clock."""
    companions: dict[str, int] = field(default_factory=dict)
    """The other players named in the deals that are kept, and the last such deal for each."""
    record: Record = field(default_factory=Record)
    history: History = field(default_factory=History)
    practice: Practice = field(default_factory=Practice)

    def apply(self, entry: Entry) -> None:
        self._apply_own(entry)
        self._apply_whereabouts(entry)
        if played := entry.played:
            self.record.add(played.deal, played.luck, played.game, played.rubber)
            companions = self.companions | dict.fromkeys(played.companions, played.deal.number)
            oldest = self.record.kept()[0]
            self.companions = {who: last for who, last in companions.items() if last >= oldest}
        self.record.imported.update(entry.imported)
        if entry.par:
            self.record.add_par(*entry.par)
        if entry.practice is not None:
            self.practice = entry.practice
        if entry.result:
            self.history.add_result(entry.result)
        if entry.day:
            self.history.add_day(*entry.day)
        if entry.forgotten:
            self.companions.pop(entry.forgotten[0], None)
            self.record.rename(entry.forgotten[1])

    def _apply_own(self, entry: Entry) -> None:
        if entry.key:
            if self.key_hash:
                self._changed("key")
            self.key_hash, self.key_version = entry.key
        if entry.name:
            self._changed("name")
            self.name = entry.name
        if entry.erased:
            self._changed("erasure")
        if entry.spread == self.changes:
            self.to_spread = []
        self.zone, self.portrait = entry.zone or self.zone, entry.portrait or self.portrait
        if entry.lesson:
            self.lessons.append(entry.lesson)
        if entry.subscriptions is not None or entry.key or entry.erased:
            self.subscriptions = entry.subscriptions or []
        self.calls = entry.calls or self.calls

    def _apply_whereabouts(self, entry: Entry) -> None:
        if entry.mentions or entry.pruned:
            moved = {*entry.mentions, *(entry.pruned or ())}
            self.mentions = [each for each in self.mentions if each not in moved] + entry.mentions
        if entry.pruned is not None:
            self.mentions_pruned_to = len(self.mentions)
            for kind, code in entry.pruned:
                if kind in (kinds.TABLE.name, kinds.TOURNAMENT_TABLE.name):
                    self.visits.pop(code, None)
        self.visits.update(entry.visits)
        if entry.device_visit:
            self.device_visits.pop(entry.device_visit[0], None)
            visits = [*self.device_visits.items(), entry.device_visit]
            self.device_visits = dict(visits[-_DEVICE_TABLES_KEPT:])
        for code, since in entry.seats.items():
            if since is None:
                self.seats.pop(code, None)
            else:
                self.seats[code] = since

    def _changed(self, change: Change) -> None:
        self.changes += 1
        self.to_spread = sorted({*self.to_spread, change})

    @property
    def erased(self) -> bool:
        """Then the log remains only until the others have forgotten the player."""
        return "erasure" in self.to_spread

    @property
    def has_nothing(self) -> bool:
        history = self.history
        played = self.record.deals or self.record.imported or history.tournaments or history.days
        return not (played or self.lessons or self.seats or self.to_spread)


class Erasure(Struct):
    """All that is left of an erased player. It keeps a restored backup from reviving them."""

    mentions: list[Mention]
    """They are gone through once more, for whatever was under way at the time."""

    def apply(self, entry: "Erasure") -> None:
        self.mentions = entry.mentions
