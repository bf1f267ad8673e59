"""What a player has to practise. The `practice` feature decides it, and it is erased with them."""

from msgspec import Struct


class Practice(Struct, frozen=True, omit_defaults=True):
    due: list[tuple[str, str]] = []
    """Positions that they have got wrong, each with its topic, the next to come back first."""
    examined: dict[int, list[tuple[str, float]]] = {}
    """By their numbers, the latest deals that were looked at: each mistake's topic and cost."""
