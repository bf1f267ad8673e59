"""Who may do what. Each function gives the objection to a command, or None.

`decide` raises the objection and `may` reports its absence, so the two can't disagree.
"""

from whist_protocol.answers import May
from whist_protocol.cards import SEATS, Seat, side_of
from whist_protocol.shapes import Waiter

from ...engine.games import game_of, sheet_is_full
from ...refusal import Refusal, not_allowed
from ..state import Proof, Table
from .draft import Context

Objection = Refusal | None

_SETTINGS = ("level", "partner", "pace")
_SWITCHES = ("honours", "hints", "locked", "wait_for_absent", "watchers", "listed")

_TOURNAMENT = not_allowed("tournament_table", "That isn't done at a tournament's table.")
_NOT_HOST = Refusal("not_host", "Only the host can do that.")
_NOT_OWNER = Refusal("not_host", "Only the real host can do that while they are connected.")
_STARTED = not_allowed("already_started", "This table has already started.")
_MID_RUBBER = not_allowed("mid_rubber", "That can be done only before a rubber.")
_A_BOT = not_allowed("not_a_person", "A bot has that seat.")
_SELF = not_allowed("remove_self", "To give up your own seat, leave the table.")
_OWNER = not_allowed("remove_owner", "An acting host can't remove the real one.")
_WAITS = not_allowed("table_waits", "The host has this table wait for absent players.")
_NOT_IDLE = not_allowed("not_idle", "That player hasn't kept the table waiting for long.")
_HINTS_OFF = not_allowed("hints_off", "The host has not allowed hints against people.")
_NO_KNOCK = not_allowed("no_knock", "Nobody is asking for that seat now.")
_NOT_YOURS = not_allowed("not_your_knock", "Only that seat's own player can answer.")
_MEMBERS_ONLY = not_allowed("members_only", "This table is for a club's members.")
NO_LISTING = not_allowed("no_listing", "This server offers no tables to strangers.")


def ordinary(table: Table) -> Objection:
    return _TOURNAMENT if table.tournament else None


def come_in(table: Table, *, is_member: bool, now: float) -> Objection:
    return _MEMBERS_ONLY if table.club and not is_member and now >= table.guests_until else None


def start(table: Table, seat: Seat) -> Objection:
    return _host(table, seat) or (None if table.public.phase == "waiting" else _STARTED)


def cut(table: Table, seat: Seat) -> Objection:
    return _break(table) or _host(table, seat)


def change_seat(table: Table, seat: Seat, mover: Seat, target: Seat) -> Objection:
    moves_another = mover != seat or (target != seat and target in table.occupants)
    return _break(table) or (_host(table, seat) if moves_another else None)


def configure(table: Table, seat: Seat, name: str, value: object, context: Context) -> Objection:
    settings = table.public.settings
    if name == "listed" and value and not context.config.listing:
        return NO_LISTING
    if name == "listed" and table.club:
        return _MEMBERS_ONLY
    if name == "pace":
        return ordinary(table)
    if objection := _host(table, seat):
        return objection
    if name == "locked" and settings.locked and not value:
        return _owner_gone(table, seat)
    if name == "honours" and game_of(settings).counts_honours(bool(value)) != settings.honours:
        return _break(table)
    return None


def remove(table: Table, seat: Seat, target: Seat) -> Objection:
    if objection := _host(table, seat):
        return objection
    if target == seat:
        return _SELF
    if target not in table.occupants:
        return _A_BOT
    if target == table.public.owner and not table.occupants[target].heir:
        return _OWNER
    return _owner_gone(table, seat)


def remove_waiter(table: Table, seat: Seat, waiter: Waiter) -> Objection:
    return _host(table, seat) or (_OWNER if waiter.owner else _owner_gone(table, seat))


def call_stand_in(table: Table, seat: Seat, target: Seat, context: Context) -> Objection:
    if target not in table.occupants:
        return _A_BOT
    # Only the host can end the waiting, so it binds the others only while the host is there to.
    host = table.public.host
    host_is_here = host == seat or table.status(host) == "present"
    if table.public.settings.wait_for_absent and target != host and host_is_here:
        return _WAITS
    holds_up = target != seat and context.out_of_patience(target) and target in table.awaited
    return None if holds_up else _NOT_IDLE


def hint(table: Table, seat: Seat) -> Objection:
    against_people = any(side_of(other) != side_of(seat) for other in table.occupants)
    forbidden = against_people and not table.public.settings.hints
    return ordinary(table) or (_HINTS_OFF if forbidden else None)


def let_in(table: Table, seat: Seat, target: Seat) -> Objection:
    if target not in table.knocks:
        return _NO_KNOCK
    return _NOT_YOURS if target != seat and answers_for_itself(table, target) else None


def shut_out(table: Table, seat: Seat, proof: Proof) -> Objection:
    has_guests = any(each.right != "own" for each in table.occupants[seat].proofs)
    return None if proof.right == "own" and has_guests else _NO_KNOCK


def answers_for_itself(table: Table, seat: Seat) -> bool:
    """While a seat is connected, nobody else has a say in who is let in to it."""
    return seat in table.occupants and table.occupants[seat].gone_since is None


def needs_no_word(table: Table) -> bool:
    """Where somebody has only ever played alone, there is nobody to vouch for them."""
    settings = table.public.settings
    return len(table.ever_seated) == 1 and not (
        settings.locked or settings.listed or table.tournament or table.club
    )


def grounds(table: Table, context: Context) -> tuple[object, ...]:
    """All that `may` rests on, besides `waiting` and `watchers`. Few moves change it."""
    public = table.public
    late = [seat for seat in table.awaited if context.out_of_patience(seat)]
    people = table.occupants, table.waiting, table.knocks, public.waiting, public.host, public.owner
    stage = public.phase == "waiting", sheet_is_full(public)
    return people, stage, public.settings, late and (late, table.status(public.host))


def yet_to_be_ready(table: Table) -> list[Seat]:
    return [] if table.public.phase == "playing" else table.awaited


def may(table: Table, token_hash: str, watchers: int, context: Context) -> May:
    waiting = yet_to_be_ready(table)
    seat, proof, occupant = table.proven_by(token_hash) or (None, None, None)
    person, settings = occupant.person if occupant else None, table.public.settings
    if seat is None or proof is None:
        return May(waiting, watchers, False, False, False, [], [], {}, [], person=person)
    changes = dict.fromkeys(_SETTINGS) | {name: not getattr(settings, name) for name in _SWITCHES}
    moves = {
        mover: [to for to in SEATS if to != mover and not change_seat(table, seat, mover, to)]
        for mover in (() if change_seat(table, seat, seat, seat) else SEATS)
    }
    return May(
        waiting,
        watchers,
        start=not start(table, seat),
        cut=not cut(table, seat),
        hint=not hint(table, seat),
        stand_in=[who for who in table.occupants if not call_stand_in(table, seat, who, context)],
        remove=[who for who in table.occupants if not remove(table, seat, who)],
        change_seat={mover: targets for mover, targets in moves.items() if targets},
        configure=[n for n, to in changes.items() if not configure(table, seat, n, to, context)],
        let_in=[target for target in table.knocks if not let_in(table, seat, target)],
        shut_out=not shut_out(table, seat, proof),
        remove_waiting=[
            w.person.id for w in table.public.waiting if not remove_waiter(table, seat, w)
        ],
        person=person,
    )


def _host(table: Table, seat: Seat) -> Objection:
    return ordinary(table) or (None if seat == table.public.host else _NOT_HOST)


def _owner_gone(table: Table, seat: Seat) -> Objection:
    """Calling a stand-in for a host who is only slow must not bring power over the guests."""
    owner = table.public.owner
    return _NOT_OWNER if owner and owner != seat and table.occupants[owner].idle else None


def _break(table: Table) -> Objection:
    in_break = table.public.phase == "waiting" or sheet_is_full(table.public)
    return ordinary(table) or (None if in_break else _MID_RUBBER)
