"""One turn of a deal, to be tried again. Its code is the card's place and a board code."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from whist_protocol.cards import PACK, Card, Seat
from whist_protocol.practice import PlayedOn, Topic
from whist_protocol.shapes import Bot, Seats
from whist_protocol.view import View

from ..bots import choose
from ..engine.playthrough import Playthrough
from ..engine.trick import winner
from ..refusal import Refusal
from . import board_code, deal_code
from .finished_deal import FinishedDeal

_NOBODY = Bot("-", "normal")
_HANDS: tuple[Topic, ...] = ("second_hand", "third_hand", "last_hand")


@dataclass(frozen=True, slots=True)
class Position:
    deal: FinishedDeal
    index: int

    @property
    def seat(self) -> Seat:
        return self.deal.players[self.index]

    def table(self) -> Playthrough:
        deal = self.deal
        table = Playthrough(deal.points_before, honours=deal.settings.honours, rules=deal.rules)
        table.deal(deal.layout)
        for card in deal.cards[: self.index]:
            table.play(card)
        return table


def encode(deal: FinishedDeal, index: int) -> str:
    """It names nobody, so it may be kept when a companion is erased."""
    nameless = replace(deal, seats=Seats(N=_NOBODY, E=_NOBODY, S=_NOBODY, W=_NOBODY))
    return f"{index}-{board_code.encode(nameless)}"


def decode(code: str) -> Position:
    index, _, board = code.partition("-")
    if index not in map(str, range(len(PACK))):
        raise deal_code.damaged()
    return Position(board_code.decode(board), int(index))


def require_legal(table: Playthrough, card: Card) -> None:
    if card not in table.legal:
        raise Refusal("bad_message", f"{card} can't be played there.")


def play_on(position: Position, cards: Sequence[Card]) -> PlayedOn:
    table, seat = position.table(), position.seat
    for card in cards:
        require_legal(table, card)
        table.play(card)
        while table.turn not in (seat, None):
            table.play(choose("normal", table.view(), 0).card)
    view = table.view(seat)
    played = view.played
    tricks = (played[lead : lead + 4] for lead in range(0, len(played) - 3, 4))
    return PlayedOn(seat, view.table, [winner(trick, view.trump) for trick in tricks])


def topic_of(view: View, card: Card, better: Card) -> Topic:
    """What the choice between two cards is about."""
    trick, one_is_a_trump = view.trick, (card[1] == view.trump) != (better[1] == view.trump)
    if not trick:
        return "trumps" if view.trump in (card[1], better[1]) else "leads"
    if card[1] == trick[0].card[1]:
        return _HANDS[len(trick) - 1]
    return "ruffs" if one_is_a_trump or card[1] == view.trump else "discards"
