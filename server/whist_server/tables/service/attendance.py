"""Keeps a table's log true about who is here."""

from ...refusal import Refusal
from ...replica import Replica
from ..decide import absence
from ..decide.draft import Context, Draft
from ..decide.move import move
from ..state import Entry, Table


class Attendance:
    """Appends the difference between who is connected and who the log says is.

    So a dropped socket, a crash and a dead node are all the same thing.
    """

    __slots__ = ("_context", "_room", "due", "last_taken")

    def __init__(self, room: Replica[Table, Entry], context: Context) -> None:
        self._room, self._context = room, context
        self.due = False
        self.last_taken: float | None = None
        """Set on waking: those whom a crash left present have been gone since then."""

    def take(self) -> None:
        if not self.due:
            self.due = True
            self._room.submit(lambda table: move(table, self._context, self._step), self._done)

    def _step(self, draft: Draft) -> None:
        self.due = False
        since = self.last_taken or self._context.now()
        absence.take_attendance(draft, self._room.log.connected, since)

    def _done(self, refusal: Refusal | None) -> None:
        if refusal:
            self.due = False
        else:
            self.last_taken = None
