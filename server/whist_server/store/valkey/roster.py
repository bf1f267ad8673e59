"""Which nodes have a table open, and who is connected to each."""

from collections.abc import Set


class Roster:
    """In Valkey it is a stamp, then a line for each node: its name and its players' keys.

    The stamp is a digest of the lines. An append names it, so no node can store a change of
    attendance that rests on an old roster, and two nodes never undo each other's.
    """

    __slots__ = ("_candidates", "elsewhere", "nodes", "stamp")

    def __init__(self, text: bytes, own_name: bytes) -> None:
        self.stamp, *lines = text.split(b"\n")
        rows = [line.split() for line in lines]
        self.nodes = frozenset(row[0] for row in rows)
        self.elsewhere = frozenset(
            k.decode() for row in rows if row[0] != own_name for k in row[1:]
        )
        # A line that changes moves to the end. So when a dead node's player resumes elsewhere,
        # that node takes the bots over at once.
        rows.sort(key=lambda row: len(row) > 1)
        self._candidates = [row[0] for row in reversed(rows)]

    def leader(self, quiet: Set[bytes]) -> bytes | None:
        """The node that thinks for the bots: the last to announce players, unless it is quiet."""
        return next((name for name in self._candidates if name not in quiet), None)
