"""Opening a table, sitting down at it and getting up."""

from msgspec.structs import replace

from whist_protocol import commands as c
from whist_protocol.answers import Lobby
from whist_protocol.cards import SEATS, Seat, clockwise_from, partner_of
from whist_protocol.shapes import Bot, Human, Layout, Rules, Seats, no_cards
from whist_protocol.snapshot import Snapshot

from ...engine import dealing, games
from ...refusal import Refusal
from ..state import Occupant, Proof, Table
from . import cutting_in, knocking, people, permissions, returning
from .draft import BOT_NAMES, Context, Draft
from .people import Newcomer


def new_table(order: c.Create) -> Table:
    """Four bots, before the host sits down."""
    rules = order.rules or Rules()
    if flaw := games.flaw(rules):
        raise Refusal("bad_message", f"Those rules can't be played: {flaw}.", "bad_rules")
    north, east, south, west = (Bot(BOT_NAMES[seat], order.level) for seat in SEATS)
    public = Snapshot(
        seq=0,
        phase="waiting",
        host=order.seat,
        seats=Seats(N=north, E=east, S=south, W=west),
        points={"NS": 0, "EW": 0},
        games={"NS": [], "EW": []},
        settings=games.settings_for(
            rules, order.level, order.pace, honours=order.honours, partner=order.partner
        ),
        ready=[],
        sheet=[],
        totals=dict.fromkeys(SEATS, 0),
        talk=[],
    )
    public.settings = replace(public.settings, listed=order.listed)
    presets = [_preset(number, deal, rules) for number, deal in enumerate(order.deals or (), 1)]
    return Table(3, public, no_cards(), {}, presets, [])


def open_table(draft: Draft, order: c.Create, host: Newcomer) -> Proof:
    if draft.public.seq:  # the code that was drawn belongs to a table already
        raise Refusal("unavailable", "The table could not be opened. Try again.", "busy")
    proof = _sit(draft, order.seat, order.name, host)
    if not order.wait:
        draft.deal()
    return proof


def join(draft: Draft, name: str, seat: Seat | None, guest: Newcomer) -> Proof:
    if draft.public.settings.locked:
        raise Refusal("table_locked", "The host has locked this table.")
    seat = seat or _offered_seat(draft.table, guest.person)
    if seat is None:
        raise Refusal("table_full", "All four seats are taken. You can watch instead.")
    if seat not in _open_seats(draft.table, draft.context):
        if draft.occupants[seat].gone_since is None:
            raise Refusal("seat_taken", "Somebody is sitting there.")
        message = "That seat is held for a player who is away. The host can free it."
        raise Refusal("seat_taken", message, "seat_held")
    if seat == draft.public.owner:  # the seat can be taken, but not the host's powers with it
        others = [other for other in clockwise_from(seat)[1:] if other in draft.occupants]
        if others:
            draft.set_host(others[0], others[0])
    return _sit(draft, seat, name, guest)


def cut_in(draft: Draft, name: str, guest: Newcomer) -> Proof:
    if draft.public.settings.locked or len(draft.occupants) < 4:
        return join(draft, name, None, guest)
    return cutting_in.wait(draft, name, guest)


def leave(draft: Draft, person: str, reason: str = "left") -> None:
    if seat := draft.table.seat_of(person):
        del draft.occupants[seat]
        people.hand_over(draft, seat, draft.bot_for(seat), reason)
    else:
        cutting_in.stop_waiting(draft, person, reason)


def give_up(draft: Draft, player: str) -> None:
    """Whoever else holds the seat in their own right, or has been lent it, keeps it."""
    if occupant := draft.table.find_player(player):
        if occupant.playing_as == player:
            leave(draft, occupant.person)
        elif occupant.player == player:
            lent = tuple(each for each in occupant.proofs if each.right == "lent")
            draft.update(replace(occupant, player=None, proofs=lent))
        else:
            _drop_proofs(draft, occupant, player)


def erase(draft: Draft, person: str, player: str | None) -> None:
    """Ends the seat, and with it any guest's hold on it. A guest takes only their own away."""
    table = draft.table
    for occupant in table.everybody:
        if occupant.person == person or (player and occupant.player == player):
            leave(draft, occupant.person)
        elif table.find_player(player) is occupant:
            _drop_proofs(draft, occupant, player)
    knocks = table.knocks.items()
    draft.set_knocks({seat: k for seat, k in knocks if not player or k.proof.player != player})
    table.barred = {name: until for name, until in table.barred.items() if name != player}
    draft.erased = [person, *table.aliases.get(player or "", ())]


def _drop_proofs(draft: Draft, occupant: Occupant, player: str | None) -> None:
    proofs = tuple(each for each in occupant.proofs if each.player != player)
    draft.update(replace(occupant, proofs=proofs))
    if not (proofs or occupant.player):
        leave(draft, occupant.person)


def lobby(table: Table, code: str, asker: Newcomer, barred: str | None, context: Context) -> Lobby:
    public, mine = table.public, returning.place_of(table, asker)
    closed = public.settings.locked or table.tournament or barred
    preset_now = public.phase == "playing" and public.deal and public.deal.preset
    return Lobby(
        code,
        public.phase,
        public.host,
        public.seats,
        public.points,
        public.settings,
        open=[] if closed else _open_seats(table, context),
        offered=None if closed else _offered_seat(table, asker.person),
        absent=knocking.absentees(table),
        yours=table.seat_of(mine.person) if mine else None,
        deserted=not table.occupants,
        barred=None if mine else barred,
        preset=bool(preset_now or table.presets) and not table.tournament,
        alone=permissions.needs_no_word(table),
        waiting=public.waiting,
        cut_in=not closed and len(table.occupants) == 4 and cutting_in.has_room(table, context),
        you_wait=bool(mine and mine.person in table.waiting),
    )


def _preset(number: int, layout: Layout, rules: Rules) -> Layout:
    if flaw := dealing.flaw(layout, turn_up=not rules.trumps):
        raise Refusal("bad_message", f"Deal {number} is impossible: {flaw}.", "bad_deal")
    hands = layout.hands.copy()
    for seat in SEATS:
        hands[seat] = dealing.in_order(hands[seat])
    return Layout(layout.dealer, None if rules.trumps else layout.turn_up, hands)


def _offered_seat(table: Table, person: str) -> Seat | None:
    """One who has been here gets their own, where they know the cards already."""
    host = table.public.host
    own = [each.seat for each in table.public.leavers if each.person == person]
    wanted = (*own, partner_of(host), *clockwise_from(host)[1:], host)
    return next((seat for seat in wanted if seat not in table.occupants), None)


def _open_seats(table: Table, context: Context) -> list[Seat]:
    """A seat whose player has been gone for long enough can be taken too."""
    abandoned_by = context.now() - context.config.abandon_after

    def is_open(occupant: Occupant | None) -> bool:
        if occupant is None:
            return True
        return occupant.gone_since is not None and occupant.gone_since <= abandoned_by

    return [seat for seat in SEATS if is_open(table.occupants.get(seat))]


def _sit(draft: Draft, seat: Seat, name: str, guest: Newcomer) -> Proof:
    proof = guest.proof(draft.public.seq)
    draft.occupants[seat] = Occupant(guest.person, guest.player, (proof,), program=guest.program)
    people.hand_over(draft, seat, Human(name, "present", guest.program), "joined")
    return proof
