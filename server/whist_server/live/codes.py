"""Table codes and seat tokens."""

import hashlib
import secrets

# No character here is easily taken for another. Twelve of them hold 53 bits.
_ALPHABET = "34679ACDEFHJKMNPQRTWXY"
_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(text: str) -> str | None:
    """The code as stored, or None if no table could have it."""
    code = text.strip().upper()
    return code if len(code) == _LENGTH and not code.strip(_ALPHABET) else None


def new_token() -> str:
    return secrets.token_urlsafe(24)


def key_of(token: str) -> str:
    """What is stored in place of a token. A token is random, so a plain hash is enough."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]
