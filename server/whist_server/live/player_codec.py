"""A player as a kind of log, and what their log takes from a finished deal."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from whist_protocol.cards import SEATS, Seat, side_of
from whist_protocol.players import PastDeal
from whist_protocol.shapes import Bot, Win

from ..player import decide, luck
from ..player.state import Entry, Player
from ..replica import LogKind
from ..store.interface import Kind, Write
from ..study.finished_deal import FinishedDeal

_encode = msgspec.json.Encoder().encode
_read_checkpoint = msgspec.json.Decoder(Player).decode


def _write_for(player: Player, entry: Entry, checkpoint_due: bool) -> Write:
    write = Write(_encode(replace(entry, cards=None)))
    if entry.played and entry.cards:
        write.deal = (entry.played.deal.number, entry.cards)
    # Only a checkpoint says whether a player may go first when the store is full. It also rids
    # the log of an old key or name.
    if checkpoint_due or not player.record.deals or entry.key_hash or entry.name:
        after = _read_checkpoint(_encode(player))
        after.apply(entry)
        write.checkpoint, write.expendable = _encode(after), after.has_nothing
    return write


PLAYER = LogKind(
    Kind.PLAYER,
    _read_checkpoint,
    msgspec.json.Decoder(Entry).decode,
    Player.apply,
    _write_for,
    decide.unknown_key,
)


def add_deal(player: Player, code: str, deal: FinishedDeal, seat: Seat) -> Entry | None:
    side, score = side_of(seat), deal.score

    def result(win: Win | None) -> str | None:
        return win and {side: "won", None: "tied"}.get(win.side, "lost")  # type: ignore[return-value]

    past = PastDeal(
        score.number,
        deal.ended_at,
        seat,
        {each: deal.seats[each].name for each in SEATS},
        _company(deal, seat),
        deal.settings.game,
        deal.trump,
        score.tricks[side],
        deal.preset,
        deal.assisted,
        result(score.game),
        result(deal.rubber),
    )
    held = luck.samples(deal.layout.hands[seat], seat, deal.dealer, deal.trump, deal.turn_up)
    return decide.add_deal(player, code, past, held, _encode(replace(deal, player_ids={})))


def _company(deal: FinishedDeal, seat: Seat) -> str:
    """People, if one played most of a hand against the seat; else the level that played most."""
    cards: Counter[str] = Counter()
    for index, other in enumerate(deal.players):
        if side_of(other) != side_of(seat):
            player = deal.player_of(index)
            stood_in = deal.reasons[index] is not None and not deal.claimed
            cards[player.level if type(player) is Bot else "normal" if stood_in else "people"] += 1
    return "people" if cards["people"] > 6 else decide.commonest(cards)
