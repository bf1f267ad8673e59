import asyncio
import resource
import sqlite3
from contextlib import closing
from random import Random

import psutil
import pytest

from tests.harness.deals import a_deal
from tests.harness.waiting import eventually
from tests.server.store.follower import KINDS, TABLE
from whist_server.store.interface import StoreOptions
from whist_server.store.sqlite import rows, schema


def query(server, sql, *values):
    with closing(sqlite3.connect(server.store, isolation_level=None, timeout=10)) as db:
        return db.execute(sql, values).fetchall()


async def health_is(server, status):
    async def holds():
        return (await server.request("/healthz")).status == status

    await eventually(holds, f"/healthz to say {status}")


async def test_a_restart_mid_trick_gives_the_same_cards_and_the_same_turn(serve):
    server = await serve()
    host = await server.host(deals=[a_deal(dealer="W")])
    await host.play_until(1)
    before = (await server.resume(host)).snapshot
    assert await server.stop() == 0
    await server.start()
    back = await server.resume(host)
    assert back.snapshot == before
    await back.play(2)
    await back.finished(2)


@pytest.mark.parametrize("flags", [[], ["--fsync"]], ids=["default", "fsync"])
async def test_all_that_anybody_saw_is_there_after_kill_9_under_load(serve, flags, pytestconfig):
    server, rng = await serve("--no-rate-limits", *flags), Random(5)
    players = [await server.host(level="easy") for _ in range(12)]
    for _ in range(3 * pytestconfig.getoption("longer")):
        for player in players:
            await player.play()
        first, goal = players[0], players[0].seq + rng.randrange(10, 200)
        await first.until(lambda first=first, goal=goal: first.seq >= goal)
        await server.kill()
        await asyncio.gather(*(player.reader for player in players))
        await server.start()
        for index, old in enumerate(players):
            players[index] = new = await server.resume(old)
            assert new.snapshot["seq"] >= old.seq
            played = new.played
            if new.number > old.number:
                review = await new.ask("review", "review", deal=old.number)
                played = [play["card"] for play in review["played"]]
            assert played[: len(old.played)] == old.played
    for player in players:
        await player.play()
    await asyncio.gather(*(player.finished(player.number) for player in players))


def locked(server):
    db = sqlite3.connect(server.store, isolation_level=None, timeout=10)
    db.execute("BEGIN IMMEDIATE")
    return db.close


def disk_full(server):
    """The system refuses the server's writes, as it would on a full or read-only disk."""
    process, size = psutil.Process(server.process.pid), resource.RLIMIT_FSIZE
    process.rlimit(size, (4096, resource.RLIM_INFINITY))
    return lambda: process.rlimit(size, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))


@pytest.mark.parametrize("fault", [locked, disk_full])
async def test_while_the_store_fails_nobody_sees_a_move_and_then_all_recovers(serve, fault):
    server = await serve()
    host = await server.host(deals=[a_deal()])
    watcher = await server.watch(host)
    with_bots = await server.host(deals=[a_deal(dealer="S")], pace="fast")
    mend = fault(server)
    await health_is(server, 503)
    assert await host.refusal("play", card=host.legal[0]) == "unavailable/store_down"
    assert await (await server.guest()).refusal("create", name="Late") == "unavailable/store_down"
    await asyncio.sleep(1)  # the other table's bots try, and fail
    await watcher.do("ping")
    assert not watcher.all("card_played")
    mend()
    await with_bots.until(lambda: with_bots.legal)
    await health_is(server, 200)
    await host.play(1)
    await watcher.finished(1)
    events = [line["event"] for line in server.logged()]
    assert events.index("store_failed") < events.index("store_recovered")


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET state = x'00ff' WHERE log_id = 1",
        "UPDATE journal SET entry = '{\"events\": 7}' WHERE log_id = 1 AND position = 3",
        "DELETE FROM journal WHERE log_id = 1 AND position = 3",
    ],
)
async def test_one_damaged_table_does_not_harm_the_others(serve, damage):
    server = await serve()
    hurt, sound = await server.host(), await server.host()
    await hurt.play_until(8)
    await server.stop()
    query(server, damage)
    await server.start()
    refusal = await (await server.guest()).refusal("resume", table=hurt.table, token=hurt.token)
    assert refusal == "unavailable/table_damaged"
    await (back := await server.resume(sound)).play(1)
    await back.finished(1)
    await health_is(server, 200)


async def test_unused_tables_are_deleted_whole_and_those_in_use_are_kept(serve_here):
    server = await serve_here(options=StoreOptions(KINDS, keep_seconds=0.4))
    kept, gone = await server.host(wait=True), await server.host()
    await gone.play(1)
    await gone.finished(1)
    gone.drop()
    await eventually(lambda: server.node.store.count(TABLE) == 1)
    assert await (await server.guest()).refusal("peek", table=gone.table) == "unknown_table"
    for name in ("snapshots", "entries", "records"):
        assert not query(server, f"SELECT * FROM {name} WHERE log_id = 2")
    await kept.do("start")


async def test_a_tables_rows_are_bounded_however_long_it_plays_or_talks(serve):
    server = await serve("--no-rate-limits")
    host = await server.host(level="easy")
    await host.play(66)
    await host.finished(66)
    for _ in range(450):
        await host.send("chat", text="and another thing")
    assert await host.refusal("review", deal=2) == "not_allowed/deal_not_kept"
    await host.do("review", deal=3)
    await server.stop()
    await server.start()  # which files what is in the journal
    assert query(server, "SELECT count(*) FROM records") == [(64,)]
    assert 0 < query(server, "SELECT count(*) FROM entries")[0][0] <= 200


async def test_a_seat_left_present_by_a_crash_counts_as_abandoned_from_the_crash(serve):
    server = await serve()
    host = await server.host()
    await server.kill()
    query(server, "UPDATE logs SET used_at = used_at - 86401")
    await server.start()
    assert (await server.join(host, seat="S")).snapshot["host"] == "S"


async def test_but_not_one_whose_player_came_back_just_before_the_crash(serve):
    server = await serve()
    host = await server.host()
    query(server, "UPDATE logs SET used_at = used_at - 200000")
    await server.kill()
    await server.start()
    await (await server.resume(host)).do("chat", text="back")
    await server.kill()
    await server.start()
    refusal = await (await server.guest()).refusal("join", table=host.table, name="Eve", seat="S")
    assert refusal == "seat_taken/seat_held"


def test_reading_an_index_takes_as_many_steps_among_100_000_tables_as_among_100():
    def steps_among(tables):
        with closing(sqlite3.connect(":memory:")) as db:
            schema.migrate(db)
            numbers = [(number,) for number in range(1, tables + 1)]
            db.executemany("INSERT INTO logs (name, used_at) VALUES (?, 0)", numbers)
            db.executemany("INSERT INTO ranks VALUES (?1, 'due', -?1, '')", numbers)
            steps = []
            db.set_progress_handler(lambda: steps.append(1), 1)
            assert len(rows.load_index(db, {"table": TABLE}, "due", 50, 0)) == 50
            return len(steps)

    assert steps_among(100_000) == steps_among(100) > 0
