"""One deal with all four hands open, to play forwards and back."""

import random
from typing import Self, TypeVar

import msgspec

from whist_protocol import Card, Layout, Play, Rules, Seat, Trump, View
from whist_protocol.cards import SEATS, SUITS
from whist_protocol.shapes import Hands, Pair, SheetLine
from whist_protocol.snapshot import Deal
from whist_server.engine import dealing, games
from whist_server.engine.playthrough import Playthrough

from .copies import copied

_Shape = TypeVar("_Shape", Layout, Rules, Pair)


class IllegalMoveError(ValueError):
    """The card can't be played now. The game is as it was."""


class Game:
    """One deal. The same seed deals the same cards; with none, they come from `random`.

    `points` is the score before the deal. Of a rotation in `rules`, the first is trumps.
    """

    __slots__ = ("_before", "_now")
    _now: Playthrough
    """It is never changed, so copies of a game share it."""
    _before: "Game | None"

    def __init__(
        self, seed: int | None = None, *, rules: Rules | None = None, points: Pair | None = None
    ) -> None:
        if isinstance(seed, Layout):
            raise TypeError("Game takes a seed. For a Layout, call Game.from_layout.")
        rng = random.Random(random.getrandbits(63) if seed is None else seed)
        self._now = _opening(dealing.shuffled(rng.choice(SEATS), rng), rules, points)
        self._before = None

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
    def _at(cls, now: Playthrough, before: "Game | None" = None) -> Self:
        game = cls.__new__(cls)
        game._now, game._before = now, before
        return game

    @property
    def _deal(self) -> Deal:
        assert self._now.table.deal
        return self._now.table.deal

    @property
    def turn(self) -> Seat | None:
        """Who is to play; nobody after the last card."""
        return self._now.turn

    @property
    def legal_moves(self) -> list[Card]:
        return self._now.legal

    @property
    def trump(self) -> Trump:
        return self._deal.trump

    @property
    def played(self) -> list[Play]:
        """Every card of the deal so far, in order."""
        return self._deal.played[:]

    @property
    def tricks(self) -> Pair:
        return self._deal.tricks.copy()

    @property
    def hands(self) -> Hands:
        """The cards still held."""
        held = self._now.hands
        return Hands(N=held["N"][:], E=held["E"][:], S=held["S"][:], W=held["W"][:])

    @property
    def layout(self) -> Layout:
        """The cards as they were dealt."""
        deal, hands = self._deal, self.hands
        for seat in SEATS:
            gone = [play.card for play in deal.played if play.seat == seat]
            hands[seat] = dealing.in_order(hands[seat] + gone)
        return Layout(deal.dealer, deal.turn_up, hands)

    def push(self, card: Card) -> None:
        """Plays a card for the seat whose turn it is."""
        if card not in (legal := self._now.legal):
            if not legal:
                raise IllegalMoveError("The deal is over.")
            raise IllegalMoveError(
                f"{self.turn} can't play {card!r}, only one of {' '.join(legal)}."
            )
        self._before, self._now = self.copy(), self._now.after(card)

    def pop(self) -> Card:
        """Takes back the last card that was pushed, and returns it."""
        if self._before is None:
            raise IndexError("No card has been pushed.")
        card = self._deal.played[-1].card
        self._now, self._before = self._before._now, self._before._before
        return card

    def copy(self) -> Self:
        return self._at(self._now, self._before)

    def view(self, seat: Seat | None = None) -> View:
        """What a seat knows: by default the one whose turn it is, or at the end a watcher."""
        if seat is not None and seat not in SEATS:
            raise ValueError(f"{seat!r} is not one of N, E, S and W.")
        shared = self._now.view(seat)
        return View(shared.seat, copied(shared.table))

    def is_game_over(self) -> bool:
        """Whether all 52 cards have been played."""
        return self._deal.turn is None

    def outcome(self) -> SheetLine | None:
        """The deal's line on the score sheet, once it is over."""
        return copied(self._now.table).sheet[-1] if self.is_game_over() else None

    def __str__(self) -> str:
        deal, hands = self._deal, self._now.hands
        lines = [f"{seat}  {_by_suit(hands[seat])}" for seat in SEATS]
        lines.append(f"Trumps {deal.trump}. Tricks NS {deal.tricks['NS']}, EW {deal.tricks['EW']}.")
        if deal.turn:
            trick = " ".join(play.card for play in self.view().trick)
            lines[-1] += f" {self.turn} plays after {trick}." if trick else f" {self.turn} leads."
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Game: trumps {self.trump}, {len(self._deal.played)} cards played>"


def _opening(layout: Layout, rules: Rules | None, points: Pair | None) -> Playthrough:
    if rules is not None and (flaw := games.flaw(rules := _checked(rules, Rules))):
        raise ValueError(f"Those rules can't be played: {flaw}.")
    if points is not None:
        points = _checked(points, Pair)
        if not games.can_start_at(rules or Rules(), points):
            raise ValueError(f"No deal of that game begins at {points}.")
    opening = Playthrough(points, rules=rules)
    opening.deal(layout)
    return opening


def _checked(value: _Shape, shape: type[_Shape]) -> _Shape:
    """Only decoding checks a struct's fields. What it raises is a ValueError."""
    return msgspec.convert(msgspec.to_builtins(value), shape)


def _by_suit(hand: list[Card]) -> str:
    ranks = ("".join(card[0] for card in reversed(hand) if card[1] == suit) for suit in SUITS)
    return "  ".join(f"{suit} {held or '-'}" for suit, held in zip(SUITS, ranks, strict=True))
