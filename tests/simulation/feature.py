"""What a feature adds to the simulation: a subclass of `Feature`, in a file in `features/`.

    class Lessons(Feature):
        @command("learned", answer=Me)
        def learned(self, device):      # the command's fields, or None if this device wouldn't
            return {"lesson": "trumps"} if device.key else None

        @hears(Me)
        def none_is_doubled(self, device, me):
            assert len(set(me.lessons)) == len(me.lessons), "a lesson was noted twice"

Write a check from what the promise means to a person, and judge by the wire where you can.
"""

from collections.abc import Callable
from dataclasses import dataclass

NAME, WORDS = "<name>", "<words>"
"""As a field's value: a name of the sender's, and a line that nobody else ever says."""


@dataclass(frozen=True)
class Draw:
    """One thing that the simulation may do next."""

    run: Callable
    weight: float
    kind: str | None = None
    answer: type | None = None
    anywhere: bool = False
    risky: bool = False


def _marks(role, *about, **options):
    def mark(method):
        method.roles = [*getattr(method, "roles", ()), (role, about, options)]
        return method

    return mark


def command(kind, weight=1, *, answer=None, anywhere=True, risky=False):
    """`method(device)` gives the fields with which that device would send this command, or None.

    `answer` is the type that must come with the command's `id`. Unless `anywhere` is false, it is
    now and then sent by a device that has no business to. Kills and failures seek the `risky` out.
    """
    return _marks("draw", weight=weight, kind=kind, answer=answer, anywhere=anywhere, risky=risky)


def step(weight=1):
    """`await method()` does something that is more than one command."""
    return _marks("draw", weight=weight)


def hears(*types):
    """`method(device, message)` is called for each such message, once the device has taken it."""
    return _marks("hears", *types)


def before(*kinds):
    """`method(device, sent)` is called as such a command is sent; for any, if none is named."""
    return _marks("before", *kinds or [None])


def after(*kinds):
    """`method(device, sent)` is called once such a command has gone through or been refused."""
    return _marks("after", *kinds or [None])


class Feature:
    always = False
    """Each seed favours some features and neglects others, except these."""

    def __init__(self, world):
        self.world, self.rng = world, world.rng

    async def check(self):
        """Called at calm moments: the store works, and nothing is under way."""

    async def finish(self):
        """Called after the last step, to see that what was begun can be ended."""

    async def at_rest(self):
        """Called once everybody has gone and the servers have had time to finish their work."""

    async def years_later(self):
        """Called last, when every table and tournament has been deleted. The players remain."""
