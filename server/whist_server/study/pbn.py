"""Deals as Portable Bridge Notation.

The dealer is written as the declarer of one of the trump suit, so that a bridge tool has the
right trumps and the right opening leader. Whist's own facts go in tags that start with Whist.

The file is in PBN's import format, which every reader takes. The export format would need
Latin-1, which can't spell most players' names.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

from whist_protocol.answers import Pbn
from whist_protocol.cards import SUITS, Card, clockwise_from, left_of, side_of
from whist_protocol.shapes import Pair, Win

from ..engine.games import game_of
from .finished_deal import FinishedDeal

HEADER = (
    "% PBN 2.1\n"
    "%Content-type: text/x-pbn; charset=UTF-8\n"
    "% Import format. A date is the day in UTC on which the deal ended.\n"
)
# Unicode's own line breaks would end a tag's line for some readers.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\u2028": " ", "\u2029": " "})


def pbn(records: Sequence[FinishedDeal]) -> str:
    return HEADER + "".join(map(pbn_game, records))


def pbn_file(records: Sequence[FinishedDeal]) -> Pbn:
    ended = datetime.fromtimestamp(max(record.ended_at for record in records), UTC)
    first, last = (end(record.score.number for record in records) for end in (min, max))
    deals = f"deal-{first}" if first == last else f"deals-{first}-{last}"
    return Pbn(pbn(records), f"whist-{ended:%Y-%m-%d-%H%M%S}-{deals}.pbn")


def pbn_game(record: FinishedDeal, room: str | None = None) -> str:
    """A duplicate board is played in two rooms, Open and Closed."""
    dealer, score, hands = record.dealer, record.score, record.layout.hands
    leader, game = left_of(dealer), game_of(record.rules)
    tags = {
        "Event": game.title,
        "Site": "?",
        "Date": f"{datetime.fromtimestamp(record.ended_at, UTC):%Y.%m.%d}",
        "Board": str(score.number),
        "West": _name(record.seats["W"].name),
        "North": _name(record.seats["N"].name),
        "East": _name(record.seats["E"].name),
        "South": _name(record.seats["S"].name),
        "Dealer": dealer,
        "Vulnerable": "None",
        "Deal": f"{dealer}:" + " ".join(_hand(hands[seat]) for seat in clockwise_from(dealer)),
        "Scoring": "?",
        "Declarer": dealer,
        "Contract": f"1{record.trump}",
        "Result": str(score.tricks[side_of(dealer)]),
        "Room": room,
        "WhistAssisted": "yes" if record.assisted else None,
        "WhistClaimed": record.claimed,
        "WhistGame": _win(score.game),
        "WhistHonourPoints": _pair(score.honour_points),
        "WhistHonours": "yes" if record.settings.honours else "no",
        "WhistLength": game.length,
        "WhistPoints": _pair(score.points),
        "WhistPreset": "yes" if record.preset else "no",
        "WhistRubber": _win(record.rubber),
        "WhistTrickPoints": _pair(score.trick_points),
        "WhistTurnUp": record.turn_up and record.turn_up[::-1],
        "Play": leader,
    }
    lines = [f'[{tag} "{value}"]' for tag, value in tags.items() if value is not None]
    played = record.played
    for lead in range(0, len(played), 4):  # columns are seats, whoever led
        trick = {play.seat: play.card[::-1] for play in played[lead : lead + 4]}
        lines.append(" ".join(trick[seat] for seat in clockwise_from(leader)))
    return "\n".join(lines) + "\n\n"


def _name(name: str) -> str:
    # A value that starts with # would mean "as in the game before".
    return (" " if name.startswith("#") else "") + name.translate(_ESCAPES)


def _hand(cards: Sequence[Card]) -> str:
    return ".".join("".join(c[0] for c in reversed(cards) if c[1] == suit) for suit in SUITS)


def _win(win: Win | None) -> str | None:
    if win is None:
        return None
    return f"{win.side} {win.value}" if win.side else "tie"


def _pair(pair: Pair) -> str:
    return f"NS {pair['NS']} EW {pair['EW']}"
