"""What the cards played say about the cards not yet seen.

A holding is as likely as a sensible player with it was to play as this one did. Anybody may
also play any card for no reason, so only a void or the turn-up rules a holding out.
"""

import numpy as np

from whist_protocol.cards import clockwise_from, left_of
from whist_protocol.view import View

from .boards import Boards
from .habits import Habits, Style, shares
from .masks import WHOLE_SUIT, Floats, Ints, code_of, count, masks_of
from .options import Options, follows, leads, renounces
from .sampling import draw_holdings

_OTHER_SCHOOL = 0.15
"""How often a player picks any of the suit's sensible cards, having other habits than ours."""
_ODD_CARD = 0.03
"""How often a player picks any card of the suit at all."""
_ODD_SUIT = 0.15
"""The same for the choice of a suit, over which sensible players differ much more."""
_DRAWS_PER_DEAL = 5


class Reading:
    """One seat's picture of the deal. That seat is 0, and the others follow clockwise."""

    def __init__(self, view: View, partner: Style, habits: Habits) -> None:
        assert view.seat
        deal, seats = view.deal, clockwise_from(view.seat)
        self._habits, self._styles = habits, (Style.BOOK, partner, Style.BOOK)
        self._mine = masks_of(view.hand, deal.trump)
        shown = [[play.card for play in deal.played if play.seat == seat] for seat in seats]
        self._shown = np.stack([masks_of(cards, deal.trump) for cards in shown])
        self._sizes = (13 - len(shown[1]), 13 - len(shown[2]))

        unseen = WHOLE_SUIT ^ self._mine[:, 0] ^ self._shown.sum(axis=0)[:, 0]
        self._holdings = [_subsets(int(cards)) for cards in unseen]
        widest = max(map(len, self._holdings))
        self._padded = np.stack([np.resize(suit, widest) for suit in self._holdings])
        self._weights: list[Floats] = [np.ones((3, len(suit))) for suit in self._holdings]
        self._suit_choices: list[tuple[int, int, Floats]] = []

        turn_up = code_of(deal.turn_up, deal.trump)
        if turn_up & unseen[0]:
            self._weights[0][seats.index(deal.dealer) - 1] *= self._holdings[0] & turn_up > 0
        self.boards = Boards.start(np.array([seats.index(left_of(deal.dealer))]))
        for play in deal.played:
            code = code_of(play.card, deal.trump)
            if play.seat != view.seat:
                self._note(seats.index(play.seat), code >> 13, code & WHOLE_SUIT)
            self.boards = self.boards.after(np.array([code], np.int16))

    def deal(self, deals: int, rng: np.random.Generator) -> Ints:
        """Whole hands as they were dealt, by seat, suit and deal."""
        draws = deals * (_DRAWS_PER_DEAL if self._suit_choices else 1)
        drawn = draw_holdings(self._weights, self._sizes, draws, rng)
        # A choice of suit compares all four holdings, so it can only be judged after the draw.
        odds = np.ones(draws)
        for other, suit, appeal in self._suit_choices:
            each = [appeal[s].take(drawn[other, s]) for s in range(4)]
            odds *= (1 - _ODD_SUIT) * each[suit] / sum(each) + _ODD_SUIT / 3
        sums = np.cumsum(odds)
        kept = np.searchsorted(sums, (np.arange(deals) + rng.random()) * (sums[-1] / deals))
        others = np.take_along_axis(self._padded[None], drawn.take(kept, axis=2, mode="clip"), 2)
        hands: Ints = (
            np.concatenate([np.broadcast_to(self._mine, (1, 4, deals)), others]) | self._shown
        )
        return hands

    def _note(self, seat: int, suit: int, card: int) -> None:
        boards, other = self.boards, seat - 1
        later = self._shown[seat] & boards.live
        led = int(boards.led[0])
        if boards.place and suit == led:
            options = follows(boards, (self._holdings[suit] | later[suit])[None], later[0])
            self._weigh_card(other, suit, card, options, 0)
            return
        hand = self._padded | later
        if boards.place:
            self._weights[led][other, 1:] = 0
            hand[led] = 0
        options = (renounces if boards.place else leads)(boards, hand, later[0])
        odds = self._weigh_card(other, suit, card, options, suit)
        self._suit_choices.append((other, suit, odds.sum(axis=0)))

    def _weigh_card(self, other: int, suit: int, card: int, options: Options, line: int) -> Floats:
        odds: Floats = np.exp(self._habits.scores(options, self._styles[other]))
        chances = odds[:, line] / odds[:, line].sum(axis=0)
        chances = (1 - _OTHER_SCHOOL) * chances + _OTHER_SCHOOL / len(chances)
        by_habit = (chances * shares(options, card)[:, line]).sum(axis=0)
        chance = (1 - _ODD_CARD) * by_habit + _ODD_CARD / count(options.held[line])
        self._weights[suit][other] *= chance[: len(self._holdings[suit])]
        return odds


def _subsets(cards: int) -> Ints:
    """Every holding of these cards, numbered as `sampling` numbers them."""
    subsets = np.zeros(1, np.int16)
    for bit in (1 << rank for rank in range(13) if cards >> rank & 1):
        subsets = np.concatenate([subsets, subsets | bit])
    return subsets
