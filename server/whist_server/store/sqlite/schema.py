"""The stored format, as the steps that lead to it. A new store takes them all."""

import secrets
import time
from sqlite3 import Connection

from ..interface import FORMAT

APPLICATION_ID = int.from_bytes(b"WHST")

_FORMAT_1 = f"""
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    code TEXT NOT NULL UNIQUE,
    used_at REAL NOT NULL
);
CREATE INDEX tables_by_use ON tables (used_at);
CREATE TABLE checkpoints (
    table_id INTEGER PRIMARY KEY,
    position INTEGER NOT NULL,
    state BLOB NOT NULL
);
CREATE TABLE journal (
    id INTEGER PRIMARY KEY, table_id INTEGER, position INTEGER, entry BLOB NOT NULL
);
CREATE TABLE entries (
    table_id INTEGER, position INTEGER, entry BLOB NOT NULL,
    PRIMARY KEY (table_id, position)
) WITHOUT ROWID;
CREATE TABLE deals (
    table_id INTEGER, number INTEGER, record BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);
CREATE TABLE health (id INTEGER PRIMARY KEY, checked_at REAL NOT NULL);
"""

# Tables become one kind of log. No row is rewritten, so a large store takes little longer.
_FORMAT_2 = """
DROP INDEX tables_by_use;
ALTER TABLE tables RENAME TO logs;
ALTER TABLE logs RENAME code TO name;
ALTER TABLE checkpoints RENAME table_id TO log_id;
ALTER TABLE journal RENAME table_id TO log_id;
ALTER TABLE entries RENAME table_id TO log_id;
ALTER TABLE deals RENAME table_id TO log_id;
ALTER TABLE logs ADD kind TEXT NOT NULL DEFAULT 'table';
ALTER TABLE logs ADD keep REAL;
ALTER TABLE logs ADD expendable INTEGER NOT NULL DEFAULT 0;
CREATE INDEX logs_by_use ON logs (kind, used_at) WHERE keep IS NULL;
CREATE INDEX logs_by_end ON logs (used_at + keep) WHERE keep IS NOT NULL;
CREATE INDEX logs_expendable ON logs (kind, used_at) WHERE expendable;
CREATE TABLE items (log_id INTEGER, key TEXT, record BLOB NOT NULL, PRIMARY KEY (log_id, key));
CREATE TABLE disowned (log_id INTEGER PRIMARY KEY);
CREATE TABLE listings (id INTEGER PRIMARY KEY, log_id INTEGER UNIQUE, listing BLOB NOT NULL);
CREATE TABLE secret (secret BLOB NOT NULL);
INSERT INTO secret VALUES (x'{secret}');
ALTER TABLE health ADD run BLOB;
ALTER TABLE health ADD run_in_file INTEGER NOT NULL DEFAULT 0;
INSERT OR IGNORE INTO health (id, checked_at) VALUES (1, 0);
"""

# The clock starts when a log was last in use. Open logs were renewed only every ten minutes, so
# the last check of health may tell better. Listings had an order and no time.
_FORMAT_3 = """
ALTER TABLE checkpoints RENAME TO snapshots;
ALTER TABLE items RENAME TO records;
ALTER TABLE disowned RENAME TO half_deleted;
ALTER TABLE health ADD clock REAL;
UPDATE health SET clock = coalesce(
    (SELECT max(used, min(checked_at, used + 600)) FROM (SELECT max(used_at) AS used FROM logs)),
    {now}
);
ALTER TABLE health RENAME checked_at TO probes;
INSERT INTO records SELECT log_id, 'deal/' || number, record FROM deals;
DROP TABLE deals;
CREATE TABLE ranks (
    log_id INTEGER, index_name TEXT, rank REAL NOT NULL, value BLOB NOT NULL,
    PRIMARY KEY (log_id, index_name)
) WITHOUT ROWID;
CREATE INDEX ranks_in_order ON ranks (index_name, rank);
INSERT INTO ranks
    SELECT log_id, 'open_tables', row_number() OVER latest_first / 1e3 - clock, listing
    FROM listings, health WINDOW latest_first AS (ORDER BY listings.id DESC);
DROP TABLE listings;
INSERT INTO ranks
    SELECT id, 'due', 0, x'' FROM logs WHERE kind IN ('tournament', 'tournament_table');
"""


def migrate(db: Connection) -> None:
    """One transaction, so a kill leaves the old format or the new."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if steps := "".join([_FORMAT_1, _FORMAT_2, _FORMAT_3][version:]):
        steps = steps.format(secret=secrets.token_hex(32), now=time.time())
        db.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {FORMAT}; COMMIT;")
