"""Wires the features together. Nothing below is handed this: each part gets what it needs.

It needs no socket, thread, process or file. A connection, a store, pools and a clock are handed in.
"""

from random import Random

from . import codes, kinds
from .challenges.handlers import ChallengeCommands
from .challenges.service import Challenges
from .clock import Clock
from .clubs.handlers.membership import Membership
from .clubs.handlers.playing import Playing
from .clubs.service.clubs import Clubs
from .config import Config
from .drives.handlers import DriveCommands
from .drives.service.director import Drives
from .metrics import Metrics
from .notifications.handlers import NotificationCommands
from .notifications.service.calls import Calls, Sender
from .notifications.service.occasions import Occasions
from .players.handlers import PlayerCommands
from .players.service.players import Players
from .players.service.records import Records
from .players.service.spreading import Keeper, Spreading, TableKeeper
from .practice.handlers import PracticeCommands
from .practice.service import Coach
from .replica import Backlog
from .session.caller import Caller, Handlers
from .session.inbox import Connection
from .session.invites import SiteUrls
from .session.limits import Address
from .session.session import Session, routes
from .store.interface import Kind, Store
from .tables.handlers import at_table, strangers
from .tables.handlers.entering import Entering
from .tables.handlers.reviews import Reviews
from .tables.service.open_tables import OpenTables
from .tables.service.tables import Tables
from .tournaments.handlers import TournamentCommands
from .tournaments.service import Tournaments
from .workers.analyst import Analyst
from .workers.jobs import JobQueue
from .workers.pool import Pools
from .workers.thinker import Thinker


class Node:
    def __init__(
        self,
        store: Store,
        config: Config,
        pools: Pools,
        clock: Clock | None = None,
        rng: Random | None = None,
        *,
        sender: Sender | None = None,
        visiting: bool = False,
        guards: Handlers | None = None,
    ) -> None:
        """A node that is `visiting` for an operator's command takes up no work but its own.

        `guards` see a command before any feature does.
        """
        clock, rng = clock or Clock(store.now), rng or codes.SecureRandom()
        self.store, self.config, self.clock = store, config, clock
        self.metrics, self.urls = metrics, urls = Metrics(), SiteUrls()
        self._backlog = backlog = Backlog(store)
        self.analyst = analyst = Analyst(pools.analysis)
        thinker, field = Thinker(metrics, pools.search), JobQueue(pools.challenges)
        self._workers = analyst, thinker, field

        # The services, from the bottom up.
        self.tables = tables = Tables(store, config, clock, rng, thinker, metrics, backlog)
        self.players = players = Players(store, config, clock, tables.ordinary)
        self.records = records = Records(store, players, analyst, backlog)
        challenges = Challenges(store, clock, rng, tables, players, field)
        formats = (drives := Drives(config, clock, tables, players)), challenges
        self.tournaments = tournaments = Tournaments(
            store, config, clock, tables, players, backlog, formats
        )
        self.clubs = clubs = Clubs(store, clock, tables.ordinary, players, tournaments)
        keepers: dict[Kind, Keeper] = {
            kinds.TABLE: TableKeeper(store, tables.ordinary),
            kinds.TOURNAMENT_TABLE: TableKeeper(store, tables.directed),
            kinds.PLAYER: records,
            kinds.TOURNAMENT: tournaments,
            kinds.CLUB: clubs,
        }
        self.spreading = spreading = Spreading(store, clock, players, keepers, backlog)
        self._occasions = sender and Occasions(
            tables, tournaments, clubs, Calls(players, sender, clock), clock, config.call_after
        )

        # Their commands.
        entering, reviews = Entering(tables, players, config, clock), Reviews(tables, analyst)
        open_tables = OpenTables(store, tables.ordinary, clock)
        for_players = PlayerCommands(players, records, spreading, tables, urls, config, clock)
        for_tournaments = TournamentCommands(tournaments, players, urls, config)
        for_challenges = ChallengeCommands(challenges, tournaments, for_tournaments)
        at_clubs = Playing(store, clubs, tables.ordinary, entering, tournaments, for_tournaments)
        from_the_top_down = [
            guards or {},
            NotificationCommands(players, sender, for_players.me).handlers,
            Membership(store, clubs, players, urls, config).handlers,
            at_clubs.handlers,
            DriveCommands(for_tournaments).handlers,
            for_challenges.handlers,
            for_tournaments.handlers,
            PracticeCommands(Coach(players, records, analyst, rng)).handlers,
            for_players.handlers,
            strangers.handlers(open_tables, entering, config),
            entering.handlers,
            reviews.handlers,
            at_table.handlers(urls),
        ]
        self._routes = routes(from_the_top_down, config)

        # News goes up by subscription. A deal is in its players' records before its round can end.
        tables.on_deal += [records.deal_ended, tournaments.deal_ended, clubs.deal_ended]
        tables.on_change += [tournaments.table_changed, clubs.table_changed]
        drives.on_settled.append(clubs.drive_settled)
        entering.is_member = clubs.is_member
        for_players.on_me += [tournaments.add_to_me, for_challenges.add_to_me, clubs.add_to_me]
        for_tournaments.named["daily"] = for_challenges.todays_daily
        reviews.shelves += [for_players.shelf, for_challenges.shelf]
        if not visiting:
            backlog.start()

    def connect(
        self, connection: Connection, address: Address, cookie_key: str | None = None
    ) -> Session:
        caller = Caller(connection, address, cookie_key, self.clock, self.metrics)
        return Session(caller, self._routes, self.config, self.clock)

    def close(self) -> None:
        """Does nothing more, as if killed. Whoever next opens the store takes up what is left."""
        logs = self.tournaments.logs, self.tables, self.players.logs, self.spreading.erasures
        for part in (self._backlog, self.clubs.logs, *logs):
            part.stop()
        for workers in self._workers:
            workers.close()
        if self._occasions:
            self._occasions.stop()
