"""What must not be guessed: table codes, seat tokens, players' keys and the shuffle."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

_Item = TypeVar("_Item")

# No character here is easily taken for another. Twelve of them hold 53 bits.
_ALPHABET = "34679ACDEFHJKMNPQRTWXY"
LENGTH = 12
TOURNAMENT_TABLE_LENGTH = 16


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def normalise(typed: str) -> str:
    """People type codes in either case, with spaces and hyphens."""
    return "".join(typed.replace("-", " ").split()).upper()


def read_code(text: str) -> str | None:
    """The code as stored, or None if no table could have it."""
    code = normalise(text)
    fits = len(code) in (LENGTH, TOURNAMENT_TABLE_LENGTH)
    return code if fits and not code.strip(_ALPHABET) else None


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hash_of(token: str) -> str:
    """What is stored in place of a token. A token is random, so a plain hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def derived(secret: bytes, name: str, length: int) -> str:
    """A code that every node works out alike, and nobody can without the secret."""
    number, base = int.from_bytes(hmac.digest(secret, name.encode(), "sha256")), len(_ALPHABET)
    return "".join(_ALPHABET[number // base**place % base] for place in range(length))


def seat_token(secret: str, table: str, salt: int) -> str:
    """A player's secret is their key, so they get the same token whenever they come back."""
    return hmac.new(secret.encode(), f"{table}/{salt}".encode(), "sha256").hexdigest()[:32]


def person_id(table: str, player: str) -> str:
    """The same each time that a player comes to a table, and of no use at any other."""
    return hash_of(table + player)[:8]


@dataclass(frozen=True, slots=True)
class Key:
    """A player's id and a secret. So it leads straight to their log, which holds only its hash."""

    text: str = field(repr=False)

    @property
    def player(self) -> str:
        return self.text[:16]

    @property
    def hash(self) -> str:
        return hash_of(self.text)


def new_key(player: str | None = None, secret: str | None = None) -> Key:
    return Key((player or secrets.token_hex(8)) + (secret or new_secret()))


def read_key(text: str) -> Key | None:
    return Key(text) if re.fullmatch("[0-9a-f]{16}[A-Za-z0-9_-]{32}", text) else None


class SecureRandom(secrets.SystemRandom):
    """The system's generator, read once for a shuffle, which would otherwise call it 90 times."""

    def sample(self, population: Sequence[_Item], k: int) -> list[_Item]:  # type: ignore[override]
        lots = memoryview(secrets.token_bytes(8 * len(population))).cast("Q")
        return [item for _, item in sorted(zip(lots, population, strict=True))][:k]
