"""What a run found. This is also the shape of its JSON."""

import math
from statistics import median

from msgspec import Struct

from .measure import Sample
from .plan import Plan


class Results(Struct):
    machine: dict[str, str]
    plan: Plan
    parts: dict[str, dict[str, list[Sample]]]
    """By part and row: a sample for each repeat."""

    def values(self, part: str, row: str, figure: str) -> list[float]:
        """Empty if it was not measured."""
        samples = self.parts.get(part, {}).get(row, [])
        return [sample[figure] for sample in samples if figure in sample]

    def ratios(self, part: str, rival: str, figure: str, row: str = "ours") -> list[float]:
        """Ours over the rival's in the same round, so that the machine's drift cancels."""
        pairs = zip(self.values(part, row, figure), self.values(part, rival, figure), strict=False)
        return [ours / theirs for ours, theirs in pairs if theirs > 0]

    @property
    def errors(self) -> float:
        rows = [samples for part in self.parts.values() for samples in part.values()]
        return sum(sample.get("errors", 0) for samples in rows for sample in samples)


def rounded(value: float) -> str:
    """To three figures, or whole."""
    decimals = max(0, 2 - math.floor(math.log10(abs(value)))) if value % 1 else 0
    return f"{value:,.{decimals}f}"


def with_spread(values: list[float]) -> str:
    middle, low, high = (rounded(pick(values)) for pick in (median, min, max))
    return middle if low == high else f"{middle} ({low}–{high})"
