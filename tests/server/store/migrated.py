"""What either store must hold once it has migrated."""

from tests.server.store.follower import KINDS, TOURNAMENT, TOURNAMENT_TABLE, record


async def assert_migrated(store, saved, records, used_at):
    """`saved` has each log's snapshot and entries by its name. `records`: name, key, bytes."""
    logs = {kind.name_of(code): (kind, code) for kind in KINDS for code in await store.codes(kind)}
    found = {name: await store.read(*log) for name, log in logs.items()}
    assert {name: (each.snapshot, each.entries) for name, each in found.items()} == saved
    assert any(each.entries for each in found.values())
    assert sum(map(store.count, KINDS)) == len(saved)
    assert records
    for name, key, stored in records:
        kind, code = logs[name]
        assert await record(store, key, code, kind) == stored
    due = {(*log, b"") for log in logs.values() if log[0] in (TOURNAMENT, TOURNAMENT_TABLE)}
    assert set(await store.read_index("due", 999, up_to=0)) == due
    assert used_at <= store.now() < used_at + 700
