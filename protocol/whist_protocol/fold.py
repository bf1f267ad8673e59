"""How each event changes a snapshot. No rule of the game runs here."""

from msgspec.structs import replace

from . import events as e
from .cards import SEATS, Seat
from .shapes import Human, Person, Play, Player, Seen, SheetLine, Sitter, Stint, Win
from .snapshot import Deal, OpenTurn, Remark, Snapshot, WaitingRemark

_TALK_KEPT = 20
_ARRIVALS = ("joined", "returned", "let_in", "reclaimed")


def fold(table: Snapshot, event: e.Event) -> None:
    """Brings `table` up to `event`, in place."""
    table.seq = event.seq
    deal = table.deal
    # Nearly all events are these three, and `type` is much cheaper than `match`.
    if deal and type(event) is e.CardPlayed:
        deal.played.append(Play(event.seat, event.card))
        deal.turn = deal.take_back = None
        if deal.hand and event.card in deal.hand:
            deal.hand.remove(event.card)
    elif deal and type(event) is e.Turn:
        deal.turn = OpenTurn(event.seq, event.seat, event.legal, event.claim)
    elif deal and type(event) is e.TrickWon:
        deal.tricks, deal.last_winner = event.tricks, event.seat
    else:
        _fold_rarer(table, deal, event)


def _fold_rarer(table: Snapshot, deal: Deal | None, event: e.Event) -> None:
    match event:
        case e.Dealt():
            _start_deal(table, event)
        case e.TurnUp() if deal:
            deal.turn_up, deal.trump = event.card, event.trump
        case e.Trumps() if deal:
            deal.trump = event.trump
        case e.Claimed() if deal:
            deal.claimed, deal.turn = event.seat, None
        case e.TakeBackAsked() if deal:
            deal.take_back = event.request
        case e.TakeBackDropped() if deal:
            deal.take_back = None
        case e.TakenBack() if deal:
            _take_back(deal, event)
        case e.TurnUpTaken() if deal:
            deal.turn_up_taken = True
        case e.Score() if deal:
            table.phase, table.points, deal.honours = "between_deals", event.points, event.honours
            deal.assisted = event.assisted
            table.sheet.append(_sheet_line(table, deal.number, event))
        case e.GameWon():
            if event.side:
                table.games[event.side].append(event.value)
            table.sheet[-1].game = Win(event.side, event.value)
        case e.RubberWon():
            table.rubber = Win(event.side, event.value)
        case e.SeatChanged():
            _change_seat(table, event)
        case e.Chat():
            _note(table, event.seq, event.seat, "chat", event.text)
        case e.HostChanged():
            table.host, table.owner = event.seat, event.owner
            if event.deserted:
                table.talk, table.waiting_talk = [], []
        case e.SettingsChanged():
            if event.settings.listed and not table.settings.listed:  # it was said among friends
                table.talk, table.waiting_talk = [], []
            table.settings = event.settings
        case e.ReadyChanged():
            table.ready = event.seats
        case e.TotalsChanged():
            table.totals = event.totals
        case e.LeaversChanged():
            table.leavers = event.leavers
        case e.KnocksChanged():
            table.knocks = event.seats
        case e.WaitingChanged():
            table.waiting = event.waiting
        case e.WaitingChat():
            remark = WaitingRemark(event.seq, event.person, event.name, event.text)
            table.waiting_talk = [*table.waiting_talk, remark][-_TALK_KEPT:]


def _start_deal(table: Snapshot, event: e.Dealt) -> None:
    if table.rubber or event.new_sheet:
        table.rubber, table.sheet = None, []
    table.phase, table.ready, table.points = "playing", [], event.points
    table.games = {"NS": list(event.games["NS"]), "EW": list(event.games["EW"])}
    table.deal = Deal(
        number=event.number,
        dealer=event.dealer,
        preset=event.preset,
        turn_up=None,
        trump="S",  # until the `turn_up` or `trumps` event that follows
        turn_up_taken=False,
        played=[],
        tricks={"NS": 0, "EW": 0},
        honours=[],
        visitors={},
        hand=None if event.hand is None else list(event.hand),
    )


def _take_back(deal: Deal, event: e.TakenBack) -> None:
    """Only the snapshot that follows gives a seat its cards back."""
    deal.played = deal.played[: event.kept]
    deal.earlier = [replace(each, until=min(each.until, event.kept)) for each in deal.earlier]
    deal.tricks, deal.last_winner = event.tricks, event.last_winner
    deal.turn_up_taken = deal.turn_up_taken and event.last_winner is not None
    deal.turn, deal.take_back, deal.assisted = OpenTurn(event.seq, event.seat), None, True


def _sheet_line(table: Snapshot, number: int, score: e.Score) -> SheetLine:
    ids = {seat: person.id for seat, person in table.people.items()}
    return SheetLine(
        number,
        score.tricks,
        score.trick_points,
        score.honours_held,
        score.honour_points,
        score.points,
        score.honours_void,
        assisted=score.assisted,
        players={seat: Sitter(table.seats[seat].name, ids.get(seat)) for seat in SEATS},
    )


def _change_seat(table: Snapshot, event: e.SeatChanged) -> None:
    seat, before = event.seat, table.seats[event.seat]
    if table.deal and table.phase == "playing":
        _change_in_mid_deal(table.deal, event, before, table.people.get(seat))
    if event.reason in ("left", "removed") and isinstance(before, Human):
        _note(table, event.seq, seat, event.reason)
    table.seats[seat] = event.player
    others = {other: person for other, person in table.people.items() if other != seat}
    table.people = others | {seat: event.person} if event.person else others
    if event.reason in _ARRIVALS:
        _note(table, event.seq, seat, event.reason)


def _change_in_mid_deal(
    deal: Deal, event: e.SeatChanged, before: Player, was: Person | None
) -> None:
    seat, reason, name = event.seat, event.reason, event.player.name
    old, new = was.id if was else None, event.person.id if event.person else None
    seen = [
        replace(each, name=name) if each.person == new else each
        for each in deal.seen
        if each.let_in or (each.person, each.seat) != (new, seat)
    ]
    if old and old != new:
        seen.append(Seen(old, seat, before.name))
    if new and reason == "let_in" and Seen(new, seat, name, let_in=True) not in seen:
        seen.append(Seen(new, seat, name, let_in=True))
    deal.seen, deal.visitors = seen, {each.seat: each.name for each in seen}
    if reason not in ("status", "renamed"):
        since = max((stint.until for stint in deal.earlier if stint.seat == seat), default=0)
        if any(play.seat == seat for play in deal.played[since:]):
            deal.earlier = [*deal.earlier, Stint(seat, before, len(deal.played), old)]


def _note(table: Snapshot, seq: int, seat: Seat, kind: str, text: str | None = None) -> None:
    remark = Remark(seq, seat, table.seats[seat].name, kind, text, table.people.get(seat))
    table.talk = [*table.talk, remark][-_TALK_KEPT:]
