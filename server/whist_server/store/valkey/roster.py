"""Which nodes have a log open, and who is connected to each."""

from collections import Counter
from collections.abc import Mapping, Set
from urllib.parse import quote, unquote


def roster_line(node: bytes, connected: Mapping[str, int]) -> bytes:
    return node + "".join(f" {quote(who)}={n}" for who, n in sorted(connected.items())).encode()


class Roster:
    """In Valkey it is a stamp, then a `roster_line` for each node.

    The stamp is a digest of the lines. An append names it, so no node can store a change of
    attendance that rests on an old roster, and two nodes never undo each other's.
    """

    __slots__ = ("elsewhere", "nodes", "stamp")

    def __init__(self, text: bytes, own_name: bytes) -> None:
        self.stamp, *lines = text.split(b"\n")
        rows = [line.split() for line in lines]
        self.elsewhere: Counter[str] = Counter()
        for word in (word for row in rows if row[0] != own_name for word in row[1:]):
            who, count = word.split(b"=")
            self.elsewhere[unquote(who)] += int(count)
        # A line that changes moves to the end. So when somebody from a dead node resumes
        # elsewhere, that node leads at once.
        rows.sort(key=lambda row: len(row) > 1)
        self.nodes = [row[0] for row in reversed(rows)]

    def leader(self, quiet: Set[bytes]) -> bytes | None:
        """The last node to announce connections, unless it is quiet."""
        return next((name for name in self.nodes if name not in quiet), None)
