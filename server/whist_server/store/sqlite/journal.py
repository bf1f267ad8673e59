"""New entries go to one journal, in order of arrival and with no index.

A commit then touches a page or two, where an index would cost a page for each log in it. Most
entries are soon replaced by a snapshot; the rest are filed under their log after a while.
Until then memory is the index, and after a restart all that is left is filed at once.
"""

from array import array
from collections import defaultdict
from itertools import islice
from sqlite3 import Connection

# Cheaper than a statement for each row, and few enough that every length stays prepared.
_ROWS_A_STATEMENT = 50

Row = tuple[int, int, bytes]
"""A log's id, a position and an entry."""


class Journal:
    def __init__(self, db: Connection) -> None:
        """Whatever here takes a connection is called in a transaction."""
        db.execute(
            "INSERT OR IGNORE INTO entries SELECT log_id, journal.position, entry"
            " FROM journal JOIN snapshots USING (log_id)"
            " WHERE journal.position > snapshots.position"
        )
        db.execute("DELETE FROM journal")
        self.last = 0
        """The id of the newest row."""
        self._unfiled: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        """Each log's rows. The log that has the oldest comes first."""

    def add(self, db: Connection, rows: list[Row]) -> None:
        for first in range(0, len(rows), _ROWS_A_STATEMENT):
            some, values = rows[first : first + _ROWS_A_STATEMENT], list[object]()
            for number, (log_id, position, entry) in enumerate(some, self.last + 1 + first):
                values += number, log_id, position, bytearray(entry)  # `bytes` binds slower
            db.execute("INSERT INTO journal VALUES " + ",".join(["(?,?,?,?)"] * len(some)), values)

    def added(self, rows: list[Row]) -> None:
        """Once `add` is committed."""
        for number, row in enumerate(rows, self.last + 1):
            self._unfiled[row[0]].append(number)
        self.last += len(rows)

    def rows_of(self, log_id: int) -> list[int]:
        return list(self._unfiled.get(log_id, ()))

    def forget(self, log_id: int) -> None:
        """Once its rows are filed, replaced by a snapshot, or of a log that is deleted."""
        self._unfiled.pop(log_id, None)

    def file(self, db: Connection, up_to: int, most: int) -> list[int]:
        """Works towards dropping the rows up to an id. Returns the logs that it filed."""
        oldest = [item for item in islice(self._unfiled.items(), most + 1) if item[1][0] <= up_to]
        if len(oldest) > most:
            up_to = oldest.pop()[1][0] - 1
        db.executemany(
            "INSERT INTO entries SELECT log_id, position, entry FROM journal WHERE id = ?",
            [(row,) for _, rows in oldest for row in rows],
        )
        db.execute("DELETE FROM journal WHERE id <= ?", (up_to,))
        return [log_id for log_id, _ in oldest]
