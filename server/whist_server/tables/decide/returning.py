"""Coming back to a seat by its token or by a key, and what a voided key takes with it."""

from msgspec.structs import replace

from whist_protocol.cards import Seat
from whist_protocol.shapes import Human

from ...refusal import Refusal
from ..state import Proof, Table
from . import absence
from .draft import Draft
from .people import Newcomer


def bad_token() -> Refusal:
    return Refusal("bad_token", "That seat is no longer yours. You can join again.")


def seat_for(table: Table, comer: Newcomer) -> Seat | None:
    """A player's seat is theirs also where it was freed, and somebody was then let in as them."""
    return table.seat_of_player(comer.player) or table.seat_of(comer.person)


def with_token(draft: Draft, token_hash: str, comer: Newcomer) -> None:
    """A token that has no player becomes this one's, unless they have another seat here."""
    if not (found := draft.table.proven_by(token_hash)):
        raise bad_token()
    seat, proof = found
    occupant = draft.occupants[seat]
    adopts = not proof.player and (proof.right != "own" or not occupant.player)
    if adopts and comer.player and not seat_for(draft.table, comer):
        adopted = replace(proof, player=comer.player, key_version=comer.key_version, salt=None)
        proofs = tuple(adopted if each == proof else each for each in occupant.proofs)
        owner = comer.player if proof.right == "own" else occupant.player
        draft.occupants[seat] = replace(occupant, player=owner, proofs=proofs)
        draft.add_alias(comer.player, occupant.person)
    _sit_again(draft, seat, proof)


def as_player(draft: Draft, comer: Newcomer) -> Proof:
    if not (seat := seat_for(draft.table, comer)):
        raise Refusal("not_seated", "You have no seat at that table.")
    occupant, proofs = draft.occupants[seat], draft.occupants[seat].proofs
    if occupant.person == comer.person and occupant.player != comer.player:
        proofs = tuple(
            replace(each, right="lent") for each in proofs if each.player != comer.player
        )
        occupant = replace(occupant, player=comer.player)
    mine = [each for each in proofs if each.player == comer.player]
    voided = [each for each in mine if each.key_version < comer.key_version or not each.token_hash]
    proof = next((each for each in mine if each not in voided and each.salt is not None), None)
    if proof is None:
        right = "own" if occupant.player == comer.player else mine[0].right
        proofs = (*proofs, proof := comer.proof(draft.public.seq, right))
    draft.occupants[seat] = replace(occupant, proofs=tuple(p for p in proofs if p not in voided))
    _sit_again(draft, seat, proof)
    return proof


def void_tokens(draft: Draft, player: str, key_version: int) -> None:
    """The player keeps their seat, but those with whom they shared it don't."""
    if seat := draft.table.seat_of_player(player):
        occupant = draft.occupants[seat]
        proofs = tuple(
            replace(each, token_hash=None)
            if each.player == player and each.key_version < key_version
            else each
            for each in occupant.proofs
            if not (each.right == "shared" and occupant.player == player)
        )
        draft.occupants[seat] = replace(occupant, proofs=proofs)


def _sit_again(draft: Draft, seat: Seat, proof: Proof) -> None:
    """The seat's own person takes it back from anybody to whom it was lent."""
    occupant = draft.occupants[seat]
    kept = tuple(each for each in occupant.proofs if each.right != "lent")
    if proof.right != "lent" and kept != occupant.proofs:
        draft.occupants[seat] = replace(occupant, proofs=kept)
        human = Human(draft.public.seats[seat].name, "present", occupant.program)
        draft.put(seat, human, "reclaimed")
    absence.welcome_back(draft, seat)
