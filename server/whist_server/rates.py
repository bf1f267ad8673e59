"""A token bucket, for every limit on a rate."""

import math

from .clock import Clock
from .config import Config, Rate
from .refusal import Refusal

TOO_FAST = "You are sending too fast. Wait a moment."


class Bucket:
    """With rate limits lifted it never runs out."""

    __slots__ = ("_at", "_now", "_rate", "_tokens")

    def __init__(self, rate: Rate, config: Config, clock: Clock) -> None:
        self._rate = rate if config.rate_limits else Rate(math.inf, 0)
        self._now = clock.monotonic
        self._tokens, self._at = self._rate.burst, self._now()

    def level(self) -> float:
        now, rate = self._now(), self._rate
        tokens = self._tokens + (now - self._at) * rate.per_second
        self._tokens, self._at = tokens if tokens < rate.burst else rate.burst, now
        return self._tokens

    @property
    def full(self) -> bool:
        return self.level() >= self._rate.burst

    def take(self, message: str, reason: str | None = None, tokens: int = 1) -> None:
        if self.level() < tokens:
            raise Refusal("rate_limited", message, reason)
        self._tokens -= tokens

    def give(self, tokens: int) -> None:
        self._tokens += tokens
