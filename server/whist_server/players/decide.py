"""A player's moves. Each may be repeated, by a second tab or a second node, and does no more."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from whist_protocol.cards import SEATS, Seat, partner_of, side_of
from whist_protocol.players import OldRubbers, PastDeal
from whist_protocol.shapes import Bot, Win
from whist_protocol.tournaments import MyDay, MyTournament

from .. import kinds
from ..refusal import Refusal, busy, not_allowed, unknown_key
from ..study.finished_deal import FinishedDeal
from ..study.rating import company_gave
from .state import luck
from .state.history import Result
from .state.player import Entry, Mention, Played, Player, Visit

_MOST_LESSONS, _MOST_IMPORTS = 64, 16
_EASIEST_FIRST = ("easy", "normal", "hard", "expert", "people")
# The last few mentions may be of logs that are still being written, so pruning spares them.
_FRESH_MENTIONS = 16


def require_key(player: Player, key_hash: str) -> None:
    if player.key_hash != key_hash:
        raise unknown_key("new_key")


def begin(player: Player, key_hash: str, zone: str | None) -> Entry:
    if player.key_hash:  # the id that was drawn is somebody's
        raise busy()
    return Entry(key=(key_hash, 0), zone=zone)


def hello(player: Player, key_hash: str, zone: str | None) -> Entry | None:
    require_key(player, key_hash)
    return None if zone in (None, player.zone) else Entry(zone=zone)


def change_key(player: Player, old: str, new: str) -> Entry:
    require_key(player, old)
    return Entry(key=(new, player.key_version + 1))


def erase(player: Player, key_hash: str | None) -> Entry:
    """The operator needs no key."""
    require_key(player, key_hash or player.key_hash)
    return Entry(erased=True)


def learn(player: Player, lesson: str) -> Entry | None:
    if lesson in player.lessons:
        return None
    if len(player.lessons) >= _MOST_LESSONS:
        raise not_allowed("too_many_lessons", f"At most {_MOST_LESSONS} lessons are remembered.")
    return Entry(lesson=lesson)


def choose_portrait(player: Player, portrait: str) -> Entry | None:
    return None if portrait == player.portrait else Entry(portrait=portrait)


def import_rubbers(player: Player, browser: str, rubbers: dict[str, OldRubbers]) -> Entry | None:
    if not rubbers.keys() <= set(_EASIEST_FIRST):
        raise Refusal("bad_message", f"Rubbers are against one of {', '.join(_EASIEST_FIRST)}.")
    if browser in player.record.imported:
        return None
    if len(player.record.imported) >= _MOST_IMPORTS:
        raise not_allowed("too_many_imports", f"At most {_MOST_IMPORTS} browsers' are added.")
    return Entry(imported={browser: rubbers})


# Where else the player is named


def mention(player: Player, mentions: Iterable[Mention]) -> Entry | None:
    news = [each for each in mentions if each not in player.mentions[-_FRESH_MENTIONS // 2 :]]
    return Entry(mentions=news) if news else None


def needs_pruning(player: Player) -> bool:
    """Once they have doubled, so that pruning costs the same for each however many there are."""
    return len(player.mentions) > 2 * max(player.mentions_pruned_to, _FRESH_MENTIONS)


def prune(player: Player, gone: set[Mention]) -> Entry:
    return Entry(pruned=[each for each in player.mentions[:-_FRESH_MENTIONS] if each in gone])


def will_sit(player: Player, code: str, finished: int, now: int, age: float) -> Entry:
    """`finished` is the number of deals that have ended there."""
    visit = replace(player.visits.get(code) or Visit(finished, now), at=now)
    return Entry(mentions=[(kinds.TABLE.name, code)], visits={code: visit}, seats={code: age})


def has_no_seat(player: Player, seen: Mapping[str, float]) -> Entry | None:
    """Unless the player has made for the table again since it was seen."""
    gone = [code for code, since in seen.items() if player.seats.get(code) == since]
    return Entry(seats=dict.fromkeys(gone)) if gone else None


# The record


def add_deal(
    player: Player,
    code: str,
    deal: FinishedDeal,
    seat: Seat,
    companions: list[str],
    tournament: str | None = None,
) -> Entry | None:
    """A tournament seats people unasked, so its table has no visit until a deal has ended."""
    visit = player.visits.get(code) or (Visit(0, 0) if deal.settings.tournament else None)
    if visit is None or deal.score.number <= visit.collected:
        return None
    past = _past_deal(player, code, deal, seat)
    if tournament and any(day.code == tournament for day in player.history.days.values()):
        past = replace(past, tournament="daily")  # to its table, it is a challenge like any other
    after, played = _played(visit, deal, past)
    return Entry(
        mentions=[] if code in player.visits else [(kinds.TOURNAMENT_TABLE.name, code)],
        visits={code: after},
        played=replace(played, companions=companions),
    )


def add_device_deal(player: Player, code: str, deal: FinishedDeal, seat: Seat) -> Entry | None:
    visit = player.device_visits.get(code) or Visit(0, 0)
    if deal.score.number <= visit.collected:
        return None
    after, played = _played(visit, deal, _past_deal(player, code, deal, seat))
    return Entry(device_visit=(code, after), played=played)


def _played(visit: Visit, deal: FinishedDeal, past: PastDeal) -> tuple[Visit, Played]:
    seat = past.seat
    company = "preset" if past.preset else past.against
    game, rubber = (old | {company: old.get(company, 0) + 1} for old in (visit.game, visit.rubber))
    after = Visit(
        deal.score.number,
        max(visit.at, past.ended_at),
        {} if past.game_result else game,
        {} if past.rubber_result or past.game != "short" else rubber,
    )
    held = luck.samples(deal.hand(seat), seat, deal.dealer, deal.trump, deal.turn_up)
    return after, Played(past, held, _commonest(game), _commonest(rubber))


def add_par(player: Player, number: int, deal: FinishedDeal, worth: float) -> Entry | None:
    if not (seat := player.record.without_par.get(number)):
        return None
    over = deal.score.tricks[side_of(seat)] - worth - company_gave(deal, seat)
    counts = not (deal.preset or deal.assisted or deal.on_device)
    return Entry(par=(number, worth, over if counts else None))


def note_result(player: Player, line: MyTournament, seen: int | None = None) -> Entry | None:
    """Somebody who has only looked in gets no line."""
    old = player.history.tournaments.get(line.code)
    if old is None:
        return Entry(result=Result(line, seen or 0)) if line.entered or line.organising else None
    new = Result(replace(line, at=old.line.at), old.seen if seen is None else seen)
    return None if new == old else Entry(result=new)


def note_expired(player: Player, code: str) -> Entry | None:
    old = player.history.tournaments.get(code)
    return note_result(player, replace(old.line, expired=True)) if old else None


def note_day(player: Player, number: int, day: MyDay) -> Entry | None:
    """A day only goes forward, and keeps the deals that were first begun for it."""
    if old := player.history.days.get(number):
        went_back = day.played < old.played or (day.percent is None and old.percent is not None)
        if went_back or day.code != old.code:
            return None
        day = replace(day, late=old.late)
    return None if day == old else Entry(day=(number, day))


def _past_deal(player: Player, code: str, deal: FinishedDeal, seat: Seat) -> PastDeal:
    side, tournament = side_of(seat), deal.settings.tournament

    def result(win: Win | None) -> str | None:
        if win is None or tournament:  # a tournament's table ends, but wins nobody a game
            return None
        return "won" if win.side == side else "lost" if win.side else "tied"

    return PastDeal(
        player.record.deals + 1,
        deal.ended_at,
        seat,
        {each: deal.seats[each].name for each in SEATS},
        _company(deal, seat),
        deal.settings.game,
        deal.trump,
        deal.score.tricks[side],
        deal.preset,
        deal.assisted,
        result(deal.score.game),
        result(deal.rubber),
        tournament=tournament,
        on_device=deal.on_device,
    )


def _company(deal: FinishedDeal, seat: Seat) -> str:
    """People, if one played most of a hand against the seat; else the level that played most."""

    def who_played(index: int) -> str:
        player = deal.player_of(index)
        if type(player) is Bot:
            return player.level
        return "people" if deal.reasons[index] is None or deal.claimed else "normal"

    ours = seat, partner_of(seat)
    cards = Counter([who_played(n) for n, at in enumerate(deal.players) if at not in ours])
    return "people" if cards["people"] > 6 else _commonest(cards)


def _commonest(company: Mapping[str, int]) -> str:
    """The easier of equals. One preset deal is enough to spoil a game or a rubber."""
    if company.get("preset"):
        return "preset"
    return max(_EASIEST_FIRST, key=lambda each: company.get(each, 0))
