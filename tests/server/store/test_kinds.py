"""More of the contract: kinds of log, reading without opening, indexes, deleting and expiry."""

import asyncio

import pytest

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    CODE,
    KINDS,
    PLAYER,
    TABLE,
    TOURNAMENT,
    TOURNAMENT_TABLE,
    Copy,
    record,
)
from whist_server.store.interface import FREED_AT_ONCE, Outcome

EVERYTHING = {"records": {"1": b"one", "key": b"two"}, "index": {"a": (1, b"a"), "b": (2, b"")}}


async def left(store, code, **first):
    """Stores a log, and closes it."""
    (await Copy.new(store, code=code, **first)).log.close()


async def remains(store, code=CODE, kind=TABLE):
    reads = (store.read(kind, code), *(record(store, key, code, kind) for key in ("1", "key")))
    found = await asyncio.gather(*reads, store.read_index("a", 9), store.read_index("b", 9))
    return [each for each in found if each]


async def gone(store, code, kind=TABLE):
    async def holds():
        return not await store.read(kind, code)

    await eventually(holds, f"{code} to expire")


async def test_each_kind_has_its_own_codes_and_count(place, store):
    for count, kind in enumerate(KINDS, 1):
        for number in range(count):
            await Copy.new(store, kind.name.encode(), code=f"a-{number}", kind=kind)
    store = await place.open()
    assert [store.count(kind) for kind in KINDS] == [1, 2, 3, 4]
    for kind in KINDS:
        assert (await Copy.of(store, "a-0", kind)).entries == [kind.name.encode()]
    assert await store.read(TABLE, "A-0") is None


@pytest.mark.parametrize("code", ["", "player:A", "a b", "A}", "A\n", "Ą"])
def test_no_code_reaches_into_another_kind(code):
    with pytest.raises(ValueError, match="code"):
        TABLE.name_of(code)


async def test_a_read_has_every_acknowledged_write_of_an_open_log(store):
    copy = await Copy.new(store, kind=PLAYER)
    for number in range(1, 20):
        more = {"snapshot": b"at %d" % number} if number % 7 == 0 else {}
        await copy.store(b"%d" % number, records={str(number): b"deal %d" % number}, **more)
        assert (await store.read(PLAYER, CODE)).entries == copy.entries
        assert await record(store, str(number), kind=PLAYER) == b"deal %d" % number
    assert (await store.read(PLAYER, CODE)).snapshot == b"at 14"
    assert await remains(store, kind=TABLE) == []


async def test_a_read_neither_opens_nor_renews(place, store):
    await left(store, CODE, **EVERYTHING)
    store = await place.open()
    used_at = (await store.read(TABLE, CODE)).used_at
    assert len(await remains(store)) == 5
    assert await store.in_use(TABLE) == []
    assert (await (await place.open()).read(TABLE, CODE)).used_at == used_at


@pytest.mark.parametrize(
    ("kind", "doing", "renewed"),
    [(PLAYER, "look", True), (TABLE, "look", False), (TABLE, "join", True), (TABLE, "write", True)],
)
async def test_what_counts_as_a_use_depends_on_the_kind(place, store, kind, doing, renewed):
    await left(store, CODE, kind=kind)
    store = await place.open()
    used_at = (await store.read(kind, CODE)).used_at
    await eventually(lambda: store.now() > used_at + 0.002)
    copy = await Copy.of(store, kind=kind)
    copy.log.announce({"ala": 1} if doing == "join" else {})
    await copy.store(b"entry" if doing == "write" else None)
    copy.log.close()
    assert ((await (await place.open()).read(kind, CODE)).used_at > used_at) == renewed


async def test_records_outlast_snapshots_and_restarts_and_a_key_holds_the_latest(place, store):
    copy = await Copy.new(store, records={"a": b"replaced", "deleted": b"soon"})
    await Copy.new(store, code="OTHER", records={"a": b"another's"})
    records = {"a": b"first", "żółw 1": bytes(range(256)), "1": b"message", "01": b""}
    records |= {"deleted": None, "never there": None}
    await copy.store(b"entry", records=records)
    await copy.store(b"entry", snapshot=b"later")
    store = await place.open()
    keys = [*((CODE, key) for key in records), ("UNKNOWN", "a"), ("OTHER", "a")]
    assert await store.read_records(TABLE, keys) == [*records.values(), None, b"another's"]
    assert await store.read_records(TABLE, []) == []


async def test_an_index_gives_the_lowest_ranks_first_and_changes_only_when_written(place, store):
    assert await store.read_index("due", 5) == []
    a = await Copy.new(store, code="a", index={"due": (3, b"a"), "other": (0, b"elsewhere")})
    b = await Copy.new(store, code="b", kind=PLAYER, index={"due": (1798171079.0775, b"")})
    c = await Copy.new(store, code="c", index={"due": (-2.5, b"c")})
    assert await store.read_index("due", 2) == [(TABLE, "c", b"c"), (TABLE, "a", b"a")]
    await a.store(b"entry", index={"due": (1798171079.0776, b"message")})
    await b.store(b"entry", snapshot=b"later")
    await c.store(b"entry", index={"due": None, "other": None})
    store = await place.open()
    assert await store.read_index("due", 5) == [(PLAYER, "b", b""), (TABLE, "a", b"message")]
    assert await store.read_index("due", 5, up_to=1798171079.0775) == [(PLAYER, "b", b"")]
    assert await store.read_index("due", 0) == []
    assert await store.read_index("other", 5) == [(TABLE, "a", b"elsewhere")]


async def test_codes_and_existing_tell_of_the_stored_logs_of_one_kind(store):
    await left(store, "B", kind=PLAYER)
    await Copy.new(store, code="A", kind=PLAYER, keep=60)
    await Copy.new(store, code="T")
    await Copy.of(store, "UNKNOWN", PLAYER)
    assert [await store.codes(kind) for kind in KINDS] == [["T"], [], ["A", "B"], []]
    assert await store.existing(PLAYER, ["A", "T", "UNKNOWN", "B"]) == {"A", "B"}
    assert await store.existing(PLAYER, []) == set()


async def test_a_write_that_scrubs_keeps_all_that_it_does_not_replace(place, store):
    copy = await Copy.new(store, b"one", **EVERYTHING)
    await copy.store(b"two", snapshot=b"clean", records={"1": None}, scrub=True)
    await copy.store(b"three")
    saved, *rest = await remains(await place.open())
    assert (saved.snapshot, saved.entries, rest[0], len(rest)) == (b"clean", [b"three"], b"two", 3)


async def test_in_use_are_the_stored_logs_that_are_open(store):
    await left(store, "CLOSED")
    await Copy.of(store, "UNKNOWN")
    for code, kind in [("B", TABLE), ("A", TABLE), ("P", PLAYER)]:
        await Copy.new(store, code=code, kind=kind)
    assert [await store.in_use(kind) for kind in KINDS] == [["A", "B"], [], ["P"], []]


@pytest.mark.parametrize("how", ["open", "closed"])
async def test_a_deleted_log_is_wholly_gone_and_its_code_is_free(place, store, how):
    await left(store, CODE, kind=PLAYER)
    copy = await Copy.new(store, b"one", **EVERYTHING)
    if how == "closed":
        copy.log.close()
    await store.delete(TABLE, CODE)
    if how == "closed":
        copy = await Copy.of(store)
    assert (copy.heard[-1], copy.saved, await remains(store)) == ("restore", None, [])
    assert (store.count(TABLE), store.count(PLAYER)) == (0, 1)
    await store.delete(TABLE, CODE)
    await copy.store(b"opening", snapshot=b"again")
    (saved,) = await remains(await place.open())
    assert (saved.snapshot, saved.entries) == (b"again", [])


async def test_no_append_outlives_a_deletion_that_it_races(store):
    outcomes = set()
    for passes in range(-4, 8):
        copy = await Copy.new(store, code=(code := f"T{passes}"))

        async def append(copy=copy, passes=passes):
            for _ in range(passes):
                await asyncio.sleep(0)
            # It keeps one append under way for as long as the log is there.
            while copy.heard[-1] != "restore":
                outcomes.add(outcome := await copy.append(b"one", snapshot=b"back"))
                if outcome is not Outcome.STORED:
                    break

        await asyncio.gather(append(), store.delete(TABLE, code))
        assert (copy.saved, await store.read(TABLE, code)) == (None, None)
    assert Outcome.FAILED not in outcomes
    assert store.count(TABLE) == 0


async def test_room_is_made_of_expendable_logs_that_are_not_open_oldest_first(store):
    await Copy.new(store, code="OPEN", expendable=True)
    await left(store, "WANTED")
    await left(store, "PLAYER", kind=PLAYER, expendable=True)
    back = await Copy.new(store, code="BACK", expendable=True)
    await back.store(b"somebody sits down", snapshot=b"wanted again")
    back.log.close()
    codes = [f"T{number:02}" for number in range(FREED_AT_ONCE + 2)]
    for code in codes:
        copy = await Copy.new(store, b"entry", code=code, expendable=True, **EVERYTHING)
        copy.log.close()
    assert await store.make_room(TABLE)
    assert [code for code in codes if await store.read(TABLE, code)] == codes[-2:]
    assert (await store.make_room(TABLE), await store.make_room(TABLE)) == (True, False)
    assert (store.count(TABLE), store.count(PLAYER)) == (3, 1)
    assert await remains(store, codes[0]) == []


async def test_a_logs_own_time_holds_until_a_snapshot_without_one(store):
    await Copy.new(store, code="OPEN", keep=0.2)
    back = await Copy.new(store, code="BACK", keep=0.2)
    await back.store(b"entry", snapshot=b"for good")
    back.log.close()
    brief = await Copy.new(store, code="BRIEF", keep=0.2, **EVERYTHING)
    await brief.store(b"entry", records={"other": b"item"})
    brief.log.close()
    await gone(store, "BRIEF")
    assert await remains(store, "BRIEF") == []
    assert await store.read(TABLE, "OPEN")
    assert await store.read(TABLE, "BACK")
    await eventually(lambda: store.count(TABLE) == 2)


async def test_players_and_logs_with_a_longer_time_outlast_tables_and_tournaments(place):
    store = await place.open(keep_seconds=0.4)
    await left(store, "LONGER", keep=3600)
    for kind in [PLAYER, TABLE, TOURNAMENT_TABLE, TOURNAMENT]:
        await left(store, CODE, kind=kind)
    for kind in set(KINDS) - {PLAYER}:
        await gone(store, CODE, kind)
    assert await store.read(PLAYER, CODE)
    assert await store.read(TABLE, "LONGER")
    await eventually(lambda: [store.count(kind) for kind in KINDS] == [1, 0, 1, 0])


async def test_a_visitor_expires_nothing(place):
    await left(await place.open(), CODE)
    store = await place.open(keep_seconds=0.001, visiting=True)
    (await Copy.of(store)).log.close()
    await asyncio.sleep(0.05)
    assert (await (await place.open()).read(TABLE, CODE)).snapshot == b"start"


async def test_the_secret_is_made_once(place, store):
    assert len(set(store.secret)) > 16
    assert (await place.open()).secret == store.secret
