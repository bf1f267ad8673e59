"""A node's tables: finding them, telling of their finished deals, and what is done to them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from ... import codes
from ...clock import Clock
from ...config import Config
from ...metrics import Metrics
from ...refusal import busy, unless
from ...replica import DUE, Backlog, Codec, Registry, encode, read_records
from ...store.interface import Store
from ...study.finished_deal import DEALS_KEPT, FinishedDeal
from ...workers.thinker import Thinker
from ..decide import directed, seating
from ..decide.directed import Plan
from ..decide.draft import Context
from ..decide.move import Step
from ..log import TABLE, TOURNAMENT_TABLE, deal_key, read_deals
from ..state import Entry, Table
from ..summary import SUMMARY, Summary, summary_of
from .room import Needs, Room


@dataclass(frozen=True, slots=True)
class DealEnded:
    code: str
    table: Table
    """As it stands now, which may be some deals on."""
    deal: FinishedDeal


class Rooms(Registry[Table, Room]):
    """The tables of one kind."""

    def __init__(
        self,
        codec: Codec[Table, Entry],
        needs: Needs,
        backlog: Backlog,
        subscribers: Sequence[Callable[[DealEnded], Awaitable[None]]],
    ) -> None:
        super().__init__(codec, needs.store, needs.clock, partial(Room, codec, needs))
        self._subscribers = subscribers
        self.publishing = backlog.add(DUE, codec.kind, self._publish)

    async def deals(self, code: str, numbers: Sequence[int]) -> list[FinishedDeal | None]:
        return await read_deals(self._store, self.kind, code, numbers)

    async def summaries(self, codes: list[str]) -> dict[str, Summary | None]:
        """Once their finished deals are in the records. A damaged table is left out."""
        keys, found = [(code, SUMMARY) for code in codes], {}
        with unless("table_damaged"):
            stored = await read_records(self._store, self.kind, keys, Summary)
            found = dict(zip(codes, stored, strict=True))
        for code in [each for each in codes if not found.get(each)]:
            found.pop(code, None)
            with unless("table_damaged"):
                await self.catch_up(code, table := await self.look_at(code))
                found[code] = summary_of(table) if table else None
        return found

    async def step(self, code: str, step: Step) -> None:
        """At a table that may have gone."""
        with unless("unknown_table"):
            await self[code].step(step)

    async def catch_up(self, code: str, table: Table | None) -> None:
        """Returns once the deals that this copy of the table has finished are in the records."""
        if table and table.published < table.deals_finished:
            await self.publishing.finish(code)

    async def delete(self, code: str) -> None:
        """Its deals go into its players' records first."""
        with unless("table_damaged"):
            await self.catch_up(code, await self.read(code))
        await self._store.delete(self.kind, code)

    async def erase(self, code: str, player: str | None, person: str | None = None) -> None:
        """Takes somebody's seat, name and chat out of a table and its finished deals."""
        with unless("unknown_table", "table_damaged"), self.held(code) as room:
            person = person or codes.person_id(code, player or "")
            table = await room.step(partial(seating.erase, person=person, player=player))
            await self.catch_up(code, table)
            people = [person, *table.aliases.get(player or "", ())]
            erasures, last = table.erasures, table.deals_finished
            found = await self.deals(code, range(max(1, last - DEALS_KEPT + 1), last + 1))

            def rewrite(now: Table) -> Entry:
                if now.erasures != erasures:  # another has rewritten what was read
                    raise busy()
                gone = [each for each in people if not now.find(each)]
                oldest = now.deals_finished - DEALS_KEPT
                records: dict[str, bytes | None] = {
                    deal_key(deal.score.number): encode(deal.without_player(player).without(gone))
                    for deal in found
                    if deal and deal.score.number > oldest
                }
                aliases = {who: each for who, each in now.aliases.items() if who != player}
                return Entry([], aliases=aliases, erased=people, records=records)

            await room.ask(rewrite)

    async def _publish(self, code: str) -> None:
        with unless("unknown_table"), self.held(code) as room:
            table = await room.fresh()
            last = table.deals_finished
            numbers = range(max(table.published, last - DEALS_KEPT) + 1, last + 1)
            for deal in filter(None, await self.deals(code, numbers)):
                for subscriber in self._subscribers:
                    await subscriber(DealEnded(code, table, deal))
            await room.ask(lambda _: Entry([], published=last))


class Tables:
    def __init__(
        self,
        store: Store,
        config: Config,
        clock: Clock,
        rng: Random,
        thinker: Thinker,
        metrics: Metrics,
        backlog: Backlog,
    ) -> None:
        self._store = store
        self.context = Context(rng, config, clock.age)
        """For a question about a table that may be asleep."""
        self.on_deal: list[Callable[[DealEnded], Awaitable[None]]] = []
        """Each hears of every deal at least once, in order, and only after those before it."""
        self.on_change: list[Callable[[Table], None]] = []
        """Each hears of changes to a tournament's or a club's table, but for ordinary cards."""
        needs = Needs(
            store, config, clock, rng, thinker, metrics.moves, self._publish, self._announce_change
        )
        self.ordinary = Rooms(TABLE, needs, backlog, self.on_deal)
        self.directed = Rooms(TOURNAMENT_TABLE, needs, backlog, self.on_deal)
        """Those of tournaments."""
        metrics.tables.set_function(lambda: len(self.ordinary.awake) + len(self.directed.awake))
        metrics.stored_tables.set_function(lambda: store.count(self.ordinary.kind))

    async def rooms_with(self, code: str) -> Rooms:
        """For a code that a client gave, which may be of either kind."""
        if code in self.directed.awake:
            return self.directed
        asleep = code not in self.ordinary.awake
        is_directed = asleep and await self._store.existing(self.directed.kind, [code])
        return self.directed if is_directed else self.ordinary

    def rooms_of(self, room: Room) -> Rooms:
        return self.ordinary if room.codec is TABLE else self.directed

    async def arrange(self, code: str, plan: Plan) -> None:
        """Creates a tournament's table if it is missing, and makes it agree with the plan."""
        step = partial(directed.follow_plan, plan=plan, person_of=partial(codes.person_id, code))
        await self.directed[code].step(step, directed.blank(plan))

    def stop(self) -> None:
        self.ordinary.stop()
        self.directed.stop()

    def _publish(self, room: Room) -> None:
        self.rooms_of(room).publishing.start(room.code)

    def _announce_change(self, table: Table) -> None:
        for subscriber in self.on_change:
            subscriber(table)
