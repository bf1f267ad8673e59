"""Coming back to a seat by its token or by a key, and what a voided key takes with it."""

from msgspec.structs import replace

from ...refusal import Refusal
from ..state import Occupant, Proof, Table
from . import absence
from .draft import Draft
from .people import Newcomer


def bad_token() -> Refusal:
    return Refusal("bad_token", "That seat is no longer yours. You can join again.")


def place_of(table: Table, comer: Newcomer) -> Occupant | None:
    """A player's seat is theirs also where it was freed, and somebody was then let in as them."""
    return table.find_player(comer.player) or table.find(comer.person)


def with_token(draft: Draft, token_hash: str, comer: Newcomer) -> None:
    """A token that has no player becomes this one's, unless they have another seat here."""
    if not (found := draft.table.proven_by(token_hash)):
        raise bad_token()
    _, proof, occupant = found
    adopts = not proof.player and (proof.right != "own" or not occupant.player)
    if adopts and comer.player and not place_of(draft.table, comer):
        adopted = replace(proof, player=comer.player, key_version=comer.key_version, salt=None)
        proofs = tuple(adopted if each == proof else each for each in occupant.proofs)
        owner = comer.player if proof.right == "own" else occupant.player
        occupant = replace(occupant, player=owner, proofs=proofs)
        draft.add_alias(comer.player, occupant.person)
    _sit_again(draft, occupant, proof)


def as_player(draft: Draft, comer: Newcomer) -> Proof:
    if not (occupant := place_of(draft.table, comer)):
        raise Refusal("not_seated", "You have no seat at that table.")
    proofs = occupant.proofs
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
    occupant = replace(occupant, proofs=tuple(p for p in proofs if p not in voided))
    _sit_again(draft, occupant, proof)
    return proof


def void_tokens(draft: Draft, player: str, key_version: int) -> None:
    """The player keeps their seat, but those with whom they shared it don't."""
    if occupant := draft.table.find_player(player):
        proofs = tuple(
            replace(each, token_hash=None)
            if each.player == player and each.key_version < key_version
            else each
            for each in occupant.proofs
            if not (each.right == "shared" and occupant.player == player)
        )
        draft.update(replace(occupant, proofs=proofs))


def _sit_again(draft: Draft, occupant: Occupant, proof: Proof) -> None:
    """The seat's own person takes it back from anybody to whom it was lent."""
    kept = tuple(each for each in occupant.proofs if each.right != "lent")
    if proof.right != "lent" and kept != occupant.proofs:
        occupant = replace(occupant, proofs=kept)
        human = replace(draft.human(occupant.person), status="present", program=occupant.program)
        draft.show_as(occupant.person, human, "reclaimed")
    absence.welcome_back(draft, occupant)
