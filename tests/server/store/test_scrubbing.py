"""What was deleted, or replaced by a write that scrubs, is soon in none of the store's files."""

import asyncio
from contextlib import suppress
from random import Random

import pytest
from structlog.testing import capture_logs

from tests.harness.valkey import Valkey
from tests.harness.waiting import eventually
from tests.server.store.follower import CODE, KINDS, TABLE, TOURNAMENT_TABLE, Copy, record
from tests.server.store.sqlite.files import as_if_killed, opened
from whist_server.store.interface import StoreOptions
from whist_server.store.sqlite import disk, rows
from whist_server.store.valkey import Timings, ValkeyStore

NAME = b"Zebedee"


def traces(folder):
    with suppress(FileNotFoundError):
        return [path for path in folder.rglob("*") if path.is_file() and NAME in path.read_bytes()]
    return ["the files are changing"]


@pytest.fixture
async def valkey(tmp_path):
    async with Valkey(tmp_path, "--rdbcompression", "no") as valkey:
        yield valkey


@pytest.fixture
async def node(valkey):
    stores = []

    async def connect(url=valkey.url, *, visiting=False, scrub=0.1):
        options, timings = StoreOptions(KINDS, visiting=visiting), Timings(beat=0.05, scrub=scrub)
        stores.append(await ValkeyStore.connect(url, options, timings))
        return stores[-1]

    yield connect
    for store in stores:
        await store.close()


async def fill(store):
    """A log that has the name everywhere, written in turn with another."""
    copy, other = await Copy.new(store), await Copy.new(store, code="OTHER")
    for number in range(1, 40):
        await copy.store(NAME * 20, records={f"{number}": NAME * 9}, index={"i": (1, NAME)})
        await other.store(b"entry" * 20, records={f"{number}": b"record" * 9})
        await copy.store(NAME, snapshot=NAME * 30 * number, records={"big": NAME * 900})
    await copy.store(NAME)
    return copy


async def erase(store, copy, how):
    if how == "delete":
        await store.delete(TABLE, CODE)
        return
    records = dict.fromkeys(map(str, range(1, 40))) | {"big": b"small"}
    await copy.store(NAME, snapshot=b"clean", records=records, index={"i": (1, b"")}, scrub=True)
    await copy.store(b"afterwards")


async def assert_rest_is_whole(store, how):
    assert len((await store.read(TABLE, "OTHER")).entries) == 39
    if how == "write":
        assert (await store.read(TABLE, CODE)).entries == [b"afterwards"]
        assert await record(store, "big") == b"small"


@pytest.mark.parametrize("how", ["delete", "write"])
async def test_sqlite_is_scrubbed_as_it_runs_and_after_a_kill(tmp_path, monkeypatch, how):
    monkeypatch.setattr(disk, "_TICK_SECONDS", 0.01)
    monkeypatch.setattr(disk, "_VACUUM_BYTES", 0)  # as for a large file
    monkeypatch.setattr(rows, "RECORDS_AT_ONCE", 4)
    async with opened(path := tmp_path / "data" / "tables.db") as store:
        copy = await fill(store)
        await store._check
        with monkeypatch.context() as patched:
            patched.setattr(store._disk, "_scrubbed_at", float("inf"))
            await erase(store, copy, how)
            killed = as_if_killed(path, tmp_path / "killed")
        assert traces(killed.parent)
        await eventually(lambda: not traces(path.parent), "the traces to go")
        await assert_rest_is_whole(store, how)
    async with opened(killed) as store:
        assert not traces(killed.parent)
        await assert_rest_is_whole(store, how)


async def test_no_copy_stays_of_rows_that_sqlite_has_moved_between_pages(tmp_path):
    rng = Random(1)
    async with opened(tmp_path / "tables.db") as store:
        copies = [await Copy.new(store, code=f"T{number}") for number in range(300)]
        for _ in range(20):
            texts = [(NAME if n % 2 else b"kept") * rng.randrange(1, 60) for n in range(300)]
            changes = [{"records": {str(rng.randrange(9)): text}} for text in texts]
            await asyncio.gather(*(c.store(b"", **w) for c, w in zip(copies, changes, strict=True)))
        await asyncio.gather(*(store.delete(TABLE, f"T{n}") for n in range(1, 300, 2)))
    assert not traces(tmp_path)


@pytest.mark.parametrize("how", ["delete", "write"])
@pytest.mark.parametrize("killed", [False, True])
async def test_valkey_is_scrubbed_as_it_runs_and_after_a_kill(node, valkey, how, killed):
    store = await node()
    if killed:
        await store.close()
        store = await node(visiting=True)  # which leaves the scrubbing to a server
    copy = await fill(store)
    await valkey.ask("SAVE")
    assert {path.suffix for path in traces(valkey.folder)} == {".aof", ".rdb"}
    await erase(store, copy, how)
    if killed:
        await store.close()
        await valkey.kill()
        await valkey.start()
        store = await node()
    await eventually(lambda: not traces(valkey.folder), "the traces to go")
    await assert_rest_is_whole(store, how)


async def test_valkey_rewrites_its_files_seldom_and_not_for_every_kind(node, valkey):
    store, _ = await node(scrub=3600), await node(scrub=3600)
    for kind, code in [(TOURNAMENT_TABLE, "A"), (TABLE, "B"), (TABLE, "C")]:
        await Copy.new(store, code=code, kind=kind)
        await store.delete(kind, code)
        if code == "B":
            await eventually(lambda: valkey.ask("HGET", "whist:scrub", "done"))
    later = store.now() + 0.5
    await eventually(lambda: store.now() > later)
    assert await valkey.ask("HMGET", "whist:scrub", "wanted", "done") == [b"2", b"1"]
    assert (await valkey.ask("INFO", "commandstats"))["cmdstat_bgrewriteaof"]["calls"] == 1


@pytest.mark.parametrize("more", [[], ["+bgrewriteaof", "+bgsave"]], ids=["forbidden", "allowed"])
async def test_a_node_that_may_not_rewrite_says_so_once_and_goes_on(node, valkey, more):
    rights = ["on", ">sesame", "~whist:*", "&whist:*", "+@all", "-@dangerous", "+info", *more]
    await valkey.ask("ACL", "SETUSER", "whist", *rights)
    store = await node(f"redis://whist:sesame@127.0.0.1:{valkey.port}")
    with capture_logs() as lines:
        await erase(store, await Copy.new(store, NAME), "delete")
        await eventually(lambda: lines or not traces(valkey.folder))
        later = store.now() + 0.5
        await eventually(lambda: store.now() > later)
    assert [line["event"] for line in lines] == ([] if more else ["store_scrub_forbidden"])
    assert (await store.in_use(TABLE), await store.healthy()) == ([], True)
