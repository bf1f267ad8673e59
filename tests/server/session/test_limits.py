import asyncio
import sqlite3
from collections import Counter
from contextlib import closing

from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.config import Rate

NO_TABLE = "A" * 12


async def test_a_club_of_forty_behind_one_router_meets_no_limit(serve_here):
    server = await serve_here(rate_limits=True)
    tables = [await server.four() for _ in range(10)]
    club = [player for table in tables for player in table.values()]
    for player in club:
        await server.resume(player)
        assert await player.refusal("peek", table=NO_TABLE) == "unknown_table"
        await player.do("chat", text="Good evening")
        await player.play(1)
    await asyncio.gather(*(player.finished(1) for player in club))
    assert [len(player.all("error")) for player in club] == [1] * 40


async def test_the_host_sets_how_many_tournaments_and_clubs_are_stored(serve):
    server = await serve("--max-tournaments", "1", "--max-clubs", "2")
    ala, full = await server.player(), "unavailable/server_full"
    clubs = [await ala.refusal("open_club", title="Tuesdays", name="Ala") for _ in range(3)]
    assert clubs == [None, None, full]
    await ala.ask("open_tournament", "tournament", format="drive")
    await ala.do("add_hall_players", names=["Ola"])
    assert await ala.refusal("open_tournament", format="drive") == full


async def test_a_program_at_instant_pace_is_never_too_fast(serve_here):
    host = await (await serve_here(rate_limits=True, messages=Rate(5, 0))).host()
    await host.play(6)
    await host.finished(6)
    assert not host.all("error")


async def test_a_flood_is_refused_message_by_message_and_the_connection_stays(serve_here):
    guest = await (await serve_here(rate_limits=True, messages=Rate(10, 0))).guest()
    for number in range(300):
        await guest.send("ping", id=number)
    await guest.until(lambda: len(guest.log) == 300)
    assert len(guest.all("pong")) == 10
    assert [(e["code"], e["id"]) for e in guest.all("error")] == [
        ("rate_limited", number) for number in range(10, 300)
    ]


async def test_chat_and_sitting_down_have_their_own_rates(serve_here):
    server = await serve_here(rate_limits=True, chat=Rate(1, 0), joins=Rate(1, 0))
    host = await server.host()
    assert [await host.refusal("chat", text="hi") for _ in range(2)] == [None, "rate_limited"]
    assert await (await server.resume(host)).refusal("chat", text="again") == "rate_limited"
    friend = await server.join(host)
    await friend.do("leave")
    assert await friend.refusal("join", table=host.table, name="Again") == "rate_limited"


async def test_guessing_is_cut_off_across_connections_but_a_right_token_gets_in(serve_here):
    server = await serve_here(rate_limits=True, guesses=Rate(3, 0))
    host, guesser = await server.host(), await server.guest()
    assert await guesser.refusal("watch", table=NO_TABLE) == "unknown_table"
    assert await guesser.refusal("join", table="?", name="Eve") == "unknown_table"
    assert await guesser.refusal("resume", table=host.table, token="x") == "bad_token"
    guesser = await server.guest()
    for table in (NO_TABLE, host.table):  # right and wrong codes now look alike
        for kind in ("watch", "peek", "join", "resume"):
            refusal = await guesser.refusal(kind, table=table, name="Eve", token="x")
            assert refusal == "rate_limited/too_many_guesses"
    await server.resume(host)


async def test_tables_are_bounded_for_an_address_and_in_all(serve):
    for flag, refusal in [
        ("--max-tables-per-address", "rate_limited/too_many_tables"),
        ("--max-tables", "unavailable/server_full"),
    ]:
        server = await serve(flag, "2")
        host, _ = await server.host(), await server.host()
        assert await (await server.guest()).refusal("create", name="Third") == refusal
        await server.join(host)


async def test_dear_questions_are_counted_across_an_addresss_connections(serve_here):
    server = await serve_here(rate_limits=True, questions=Rate(8, 0))
    host = await server.host()
    await host.do("invite", base=server.http)
    watcher = await server.watch(host)
    assert await watcher.refusal("invite", base=server.http) == "rate_limited"
    assert await watcher.refusal("export", deals=[1] * 4) == "rate_limited"


async def test_many_creates_at_once_do_not_pass_the_limit_and_it_is_logged(serve):
    server = await serve("--max-tables", "5")
    guests = [await server.guest() for _ in range(60)]
    refusals = await asyncio.gather(*(guest.refusal("create", name="A") for guest in guests))
    assert Counter(refusals) == {None: 5, "unavailable/server_full": 55}
    await eventually(lambda: "store_full" in [line["event"] for line in server.logged()])
    assert (await server.request("/healthz")).status == 200


async def test_a_refused_create_costs_the_address_nothing(serve_here):
    server = await serve_here(rate_limits=True, max_tables_per_address=1)
    guest = await server.guest()
    with closing(sqlite3.connect(server.store, isolation_level=None)) as jam:
        jam.execute("BEGIN IMMEDIATE")
        for _ in range(3):
            assert await guest.refusal("create", name="A") == "unavailable/store_down"
    await guest.do("create", name="A")


async def test_in_a_full_store_a_table_that_everybody_left_goes_first(serve_here):
    server = await serve_here(max_tables=2)
    away, left = await server.host(), await server.host()
    await left.do("leave")
    away.drop()
    await eventually(lambda: not server.node.tables.ordinary.awake)
    await server.host()
    assert await left.refusal("peek", table=left.table) == "unknown_table"
    assert await left.refusal("create", name="A") == "unavailable/server_full"
    await server.resume(away)


async def test_chat_is_bounded_in_bytes_for_an_address_and_in_a_tables_log(serve_here):
    server = await serve_here(rate_limits=True, chat=Rate(500, 0), chat_bytes=Rate(125_000, 0))
    first, second = await server.host(wait=True), await server.host(wait=True)
    for _ in range(100):
        await first.do("chat", text="🂡" * 300)
    assert await second.refusal("chat", text="hi") == "rate_limited"
    saved = await server.node.store.read(kinds.TABLE, first.table)
    assert len(saved.snapshot) + sum(map(len, saved.entries)) < 48_000
