"""Everything that one card causes, up to the end of the rubber."""

from whist_protocol import events as e
from whist_protocol.cards import PACK, Card, Seat, left_of, other_side, side_of
from whist_protocol.shapes import Pair, Play
from whist_protocol.snapshot import Deal, Snapshot

from .scoring import HONOURS, game_value, game_winner, rubber_value, score_deal
from .trick import winner


def card_events(table: Snapshot, deal: Deal, seat: Seat, card: Card) -> list[e.Event]:
    """The events of a legal card, as a watcher sees them. `table` is left as it is."""
    seq, count = table.seq + 1, len(deal.played) + 1
    events: list[e.Event] = [e.CardPlayed(seq, seat, card)]
    if count % 4:
        events.append(e.Turn(seq + 1, left_of(seat)))
        return events

    if count == 4:  # the dealer plays last to the first trick
        events.append(e.TurnUpTaken(seq + 1))
    played = [*deal.played, Play(seat, card)]
    taker, tricks = winner(played[-4:], deal.trump), deal.tricks.copy()
    tricks[side_of(taker)] += 1
    events.append(e.TrickWon(seq + len(events), taker, tricks))
    if count < len(PACK):
        return [*events, e.Turn(seq + len(events), taker)]

    score = _score(seq + len(events), table, deal, played, tricks)
    return [*events, score, *_wins(table, score)]


def _score(seq: int, table: Snapshot, deal: Deal, played: list[Play], tricks: Pair) -> e.Score:
    holders = {play.card: play for play in played}
    honours = [holders[rank + deal.trump] for rank in HONOURS]
    held = Pair(NS=0, EW=0)
    for honour in honours:
        held[side_of(honour.seat)] += 1
    result = score_deal(table.points, tricks, held, honours=table.settings.honours)
    return e.Score(
        seq,
        tricks,
        result.trick_points,
        held,
        result.honour_points,
        result.points,
        honours,
        result.honours_void,
    )


def _wins(table: Snapshot, score: e.Score) -> list[e.Event]:
    side = game_winner(score.points)
    if side is None:
        return []
    losers = other_side(side)
    game = e.GameWon(score.seq + 1, side, int(game_value(score.points[losers])))
    if not table.games[side]:
        return [game]
    value = rubber_value([*table.games[side], game.value], table.games[losers])
    return [game, e.RubberWon(game.seq + 1, side, value)]
