"""One deal with all four hands open, to play forwards and back."""

import random
from copy import copy, deepcopy
from typing import NamedTuple, Self, TypeVar

import msgspec

from whist_protocol import Card, Layout, Play, Rules, Seat, Snapshot, Trump, View
from whist_protocol.cards import PACK, SEATS, SUITS
from whist_protocol.fold import fold
from whist_protocol.shapes import Hands, Pair, SheetLine
from whist_protocol.snapshot import Deal
from whist_server.engine import dealing, games
from whist_server.engine.play import card_events
from whist_server.engine.playthrough import Playthrough
from whist_server.engine.sight import snapshot_for
from whist_server.engine.trick import legal_cards

from .copies import copied

_Shape = TypeVar("_Shape", Layout, Rules, Pair)


class IllegalMoveError(ValueError):
    """The card can't be played now. The game is as it was."""


class Position(NamedTuple):
    """Nothing in it is changed once it is made, so copies of a game share it."""

    table: Snapshot
    """As a watcher sees it."""
    deal: Deal
    hands: Hands
    before: "Position | None" = None


class Game:
    """One deal. The same seed deals the same cards; with none, they come from `random`.

    `points` is the score before the deal. Of a rotation in `rules`, the first is trumps.
    """

    __slots__ = ("_now",)

    def __init__(
        self, seed: int | None = None, *, rules: Rules | None = None, points: Pair | None = None
    ) -> None:
        if isinstance(seed, Layout):
            raise TypeError("Game takes a seed. For a Layout, call Game.from_layout.")
        rng = random.Random(random.getrandbits(63) if seed is None else seed)
        self._now = _opening(dealing.shuffled(rng.choice(SEATS), rng), rules, points)

    @classmethod
    def from_layout(
        cls, layout: Layout, *, rules: Rules | None = None, points: Pair | None = None
    ) -> Self:
        """These very cards, before the first lead."""
        layout = _checked(layout, Layout)
        if flaw := dealing.flaw(layout, turn_up=not (rules and rules.trumps)):
            raise ValueError(f"That deal is impossible: {flaw}.")
        return cls._at(_opening(layout, rules, points))

    @classmethod
    def _at(cls, position: Position) -> Self:
        game = cls.__new__(cls)
        game._now = position
        return game

    @property
    def turn(self) -> Seat | None:
        """Who is to play; nobody after the last card."""
        turn = self._now.deal.turn
        return turn.seat if turn else None

    @property
    def legal_moves(self) -> list[Card]:
        _, deal, hands, _ = self._now
        return legal_cards(hands[deal.turn.seat], deal.played) if deal.turn else []

    @property
    def trump(self) -> Trump:
        return self._now.deal.trump

    @property
    def played(self) -> list[Play]:
        """Every card of the deal so far, in order."""
        return self._now.deal.played[:]

    @property
    def tricks(self) -> Pair:
        return self._now.deal.tricks.copy()

    @property
    def hands(self) -> Hands:
        """The cards still held."""
        return deepcopy(self._now.hands)

    @property
    def layout(self) -> Layout:
        """The cards as they were dealt."""
        deal, hands = self._now.deal, self.hands
        for seat in SEATS:
            gone = [play.card for play in deal.played if play.seat == seat]
            hands[seat] = dealing.in_order(hands[seat] + gone)
        return Layout(deal.dealer, deal.turn_up, hands)

    def push(self, card: Card) -> None:
        """Plays a card for the seat whose turn it is."""
        now = self._now
        seat, legal = self.turn, self.legal_moves
        if seat is None:
            raise IllegalMoveError("The deal is over.")
        if card not in legal:
            raise IllegalMoveError(f"{seat} can't play {card!r}, only one of {' '.join(legal)}.")
        # Only the last card changes anything outside the deal.
        table = copied(now.table) if len(now.deal.played) == len(PACK) - 1 else copy(now.table)
        table.deal = deal = copy(now.deal)
        deal.played = deal.played[:]
        hands = now.hands.copy()
        hands[seat] = hand = hands[seat][:]
        for event in card_events(table, deal, seat, hand.pop(hand.index(card))):
            fold(table, event)
        self._now = Position(table, deal, hands, now)

    def pop(self) -> Card:
        """Takes back the last card that was pushed, and returns it."""
        now = self._now
        if now.before is None:
            raise IndexError("No card has been pushed.")
        self._now = now.before
        return now.deal.played[-1].card

    def copy(self) -> Self:
        return self._at(self._now)

    def view(self, seat: Seat | None = None) -> View:
        """What a seat knows: by default the one whose turn it is, or at the end a watcher."""
        if seat is None:
            seat = self.turn
        elif seat not in SEATS:
            raise ValueError(f"{seat!r} is not one of N, E, S and W.")
        return View(seat, copied(self._seen_by(seat)))

    def _seen_by(self, seat: Seat | None) -> Snapshot:
        """Shared with the game, so only to be read."""
        return snapshot_for(seat, self._now.table, self._now.hands)

    def is_game_over(self) -> bool:
        """Whether all 52 cards have been played."""
        return self._now.deal.turn is None

    def outcome(self) -> SheetLine | None:
        """The deal's line on the score sheet, once it is over."""
        return copied(self._now.table).sheet[-1] if self.is_game_over() else None

    def __str__(self) -> str:
        _, deal, hands, _ = self._now
        lines = [f"{seat}  {_by_suit(hands[seat])}" for seat in SEATS]
        lines.append(f"Trumps {deal.trump}. Tricks NS {deal.tricks['NS']}, EW {deal.tricks['EW']}.")
        if deal.turn:
            trick = " ".join(play.card for play in self.view().trick)
            lines[-1] += f" {self.turn} plays after {trick}." if trick else f" {self.turn} leads."
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Game: trumps {self.trump}, {len(self._now.deal.played)} cards played>"


def _opening(layout: Layout, rules: Rules | None, points: Pair | None) -> Position:
    if rules is not None and (flaw := games.flaw(rules := _checked(rules, Rules))):
        raise ValueError(f"Those rules can't be played: {flaw}.")
    if points is not None:
        points = _checked(points, Pair)
        if not games.can_start_at(rules or Rules(), points):
            raise ValueError(f"No deal of that game begins at {points}.")
    rehearsal, hands = Playthrough(points, rules=rules), layout.hands.copy()
    rehearsal.deal(layout)
    for seat in SEATS:
        hands[seat] = dealing.in_order(hands[seat])
    assert rehearsal.table.deal
    return Position(rehearsal.table, rehearsal.table.deal, hands)


def _checked(value: _Shape, shape: type[_Shape]) -> _Shape:
    """Only decoding checks a struct's fields. What it raises is a ValueError."""
    return msgspec.convert(msgspec.to_builtins(value), shape)


def _by_suit(hand: list[Card]) -> str:
    ranks = ("".join(card[0] for card in reversed(hand) if card[1] == suit) for suit in SUITS)
    return "  ".join(f"{suit} {held or '-'}" for suit, held in zip(SUITS, ranks, strict=True))
