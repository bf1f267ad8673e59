"""Plays deals by the rules, with no table round them: no people, clock or log."""

from copy import deepcopy

from msgspec.structs import replace

from whist_protocol.cards import PACK, SEATS, Card, Seat, Trump
from whist_protocol.fold import fold
from whist_protocol.shapes import Bot, Games, Hands, Layout, Pair, Rules, Seats
from whist_protocol.snapshot import Snapshot
from whist_protocol.view import View

from .dealing import in_order, opening_events
from .games import settings_for
from .play import card_events
from .sight import snapshot_for
from .trick import legal_cards


class Playthrough:
    """`table` is as a watcher sees it, and keeps the score from deal to deal."""

    def __init__(
        self, points: Pair | None = None, *, honours: bool | None = None, rules: Rules | None = None
    ) -> None:
        bot = Bot("Bot", "normal")
        self.table = Snapshot(
            seq=0,
            phase="waiting",
            host="S",
            seats=Seats(N=bot, E=bot, S=bot, W=bot),
            points=points or Pair(NS=0, EW=0),
            games=Games(NS=[], EW=[]),
            settings=settings_for(rules or Rules(), "normal", "instant", honours=honours),
            ready=[],
            sheet=[],
            totals={"N": 0, "E": 0, "S": 0, "W": 0},
            talk=[],
        )
        self.hands = Hands(N=[], E=[], S=[], W=[])

    def deal(self, layout: Layout, trump: Trump | None = None) -> None:
        """A `trump` overrides the rules from here on. Only a turn-up of its suit is shown."""
        if trump:
            shown = layout.turn_up and layout.turn_up[1] == trump and not self.table.settings.trumps
            self.table.settings = replace(self.table.settings, trumps=None if shown else (trump,))
        north, east, south, west = (in_order(layout.hands[seat]) for seat in SEATS)
        self.hands = Hands(N=north, E=east, S=south, W=west)
        for event in opening_events(self.table, layout, preset=False):
            fold(self.table, event)

    @classmethod
    def at(cls, table: Snapshot, hands: Hands) -> "Playthrough":
        """From the middle of a deal. It takes over both arguments."""
        new = cls.__new__(cls)
        new.table, new.hands = table, hands
        return new

    @property
    def turn(self) -> Seat | None:
        """Who is to play; nobody once the deal is over."""
        deal = self.table.deal
        return deal.turn.seat if deal and deal.turn else None

    @property
    def legal(self) -> list[Card]:
        deal = self.table.deal
        return legal_cards(self.hands[deal.turn.seat], deal.played) if deal and deal.turn else []

    def view(self, seat: Seat | None = None) -> View:
        """What a seat knows, by default the one on turn. It is good until the next card."""
        seat = seat or self.turn
        return View(seat, snapshot_for(seat, self.table, self.hands))

    def play(self, card: Card) -> None:
        """Plays a legal card for the seat on turn."""
        deal = self.table.deal
        if deal is None or deal.turn is None:
            raise ValueError("No card is due.")
        self.hands[deal.turn.seat].remove(card)
        for event in card_events(self.table, deal, deal.turn.seat, card):
            fold(self.table, event)

    def after(self, card: Card) -> "Playthrough":
        """As `play`, but on a copy, which shares with this one whatever a card leaves alone."""
        table, hands = replace(self.table), self.hands.copy()
        if (deal := table.deal) and deal.turn:
            table.deal = replace(deal, played=deal.played[:])
            hands[deal.turn.seat] = hands[deal.turn.seat][:]
            if len(deal.played) == len(PACK) - 1:
                table.sheet, table.games = table.sheet[:], deepcopy(table.games)
        new = Playthrough.at(table, hands)
        new.play(card)
        return new
