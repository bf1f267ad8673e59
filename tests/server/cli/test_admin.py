"""`whist admin`, on both stores."""

import ast
import asyncio
import json
import signal
import sqlite3
import stat
from contextlib import AsyncExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.harness.entrant import Entrant
from tests.harness.servers import WHIST
from tests.harness.valkey import Valkey
from tests.harness.waiting import eventually
from tests.server.store.follower import Copy
from tests.server.store.sqlite.files import contents, opened
from whist_server import kinds
from whist_server.admin import mailbox, orders
from whist_server.admin.reach import deliver
from whist_server.cli.admin import _as_a_node, _code, _seat, _table_line, _tournament_line

CODE = "34679ACDEFHJ"


@pytest.fixture(params=["sqlite", "valkey"])
async def store(request, tmp_path):
    async with AsyncExitStack() as stack:
        if request.param == "sqlite":
            yield str(tmp_path / "tables.db")
        else:
            yield (await stack.enter_async_context(Valkey(tmp_path))).url


async def admin(store, *words, typed=""):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(
        *WHIST, "admin", *words, "--store", store, **pipes
    )
    out, error = (text.decode() for text in await process.communicate(typed.encode()))
    assert "Traceback" not in error
    return SimpleNamespace(code=process.returncode, out=out, error=error)


async def ask(store, order):
    return json.loads(await deliver(str(store), order, _as_a_node))


async def left(guest):
    return (await guest.until(lambda: guest.all("left")))[0]["reason"]


async def test_a_table_is_listed_and_closed_while_another_plays_on_undisturbed(serve, store):
    server = await serve("--no-rate-limits", store=store)
    busy, host = await server.host(pace="fast"), await server.host(name="Żaneta", wait=True)
    friend, watcher = await server.join(host, seat="E"), await server.watch(host)
    (asleep := await server.host()).drop()
    await busy.play()

    async def two():
        return len(await ask(store, orders.ListTables([]))) == 2

    await eventually(two)
    rows = {row["table"]: row for row in json.loads((await admin(store, "tables", "--json")).out)}
    assert rows.keys() == {busy.table, host.table}
    assert rows[host.table]["seats"]["S"] == {"name": "Żaneta", "status": "present"}
    lines = (await admin(store, "tables", host.table, asleep.table)).out.splitlines()
    assert lines[0] == f"{host.table}  short, waiting  E 'Friend'  S 'Żaneta'"
    assert lines[1].endswith("S 'Host' (away)")

    closed = await admin(store, "close", f"{server.http}/t/{host.table.lower()}")
    assert (closed.code, closed.out) == (0, f"Closed the table {host.table}.\n")
    assert [await left(guest) for guest in (host, friend, watcher)] == ["table_gone"] * 3
    assert await host.refusal("resume", table=host.table, token=host.token) == "unknown_table"
    again = await admin(store, "close", host.table)
    assert (again.code, again.out) == (1, "")
    assert again.error.startswith("whist: there is no table")

    measures = json.loads((await admin(store, "store", "--json")).out)
    assert measures["counts"]["tables"] == {"stored": 2, "in_use": 1}
    assert (measures["bytes"] > 50_000, measures["healthy"]) == (True, True)
    seq = busy.seq
    await busy.until(lambda: busy.seq > seq)
    assert not busy.all("error")
    assert "store_failed" not in [line["event"] for line in server.logged()]


async def test_erasing_a_player_voids_their_key_and_frees_all_their_seats(serve, store):
    server = await serve(store=store)
    host = await server.host(wait=True)
    eve = await (await server.player()).enter("join", table=host.table, name="Eve", seat="W")
    elsewhere = await (await server.player(eve.key)).enter("create", name="Eve")
    program = await server.join(host, "Program", seat="E")

    refused = await admin(store, "erase", host.table, "W", typed="n\n")
    assert (refused.code != 0, "Erase 'Eve'" in refused.out) == (True, True)
    with pytest.raises(orders.AdminError, match="changed hands"):
        await ask(store, orders.Erase(host.table, "E", "Eve"))
    assert "a bot sits North" in (await admin(store, "erase", host.table, "N", "--yes")).error
    await server.player(eve.key)

    assert "Erased 'Eve'" in (await admin(store, "erase", host.table, "west", typed="y\n")).out
    await asyncio.gather(left(eve), left(elsewhere))
    assert await (await server.guest()).refusal("hello", key=eve.key) == "bad_token/unknown_key"
    assert await ask(store, orders.Erase(host.table, "E", "Program")) is False
    await left(program)
    await host.until(lambda: (host.status("W"), host.status("E")) == (None, None))
    assert host.status("S") == "present"
    seen = json.dumps((await server.watch(host)).snapshot)
    assert ("Eve" in seen, "Program" in seen) == (False, False)


async def test_a_drive_is_listed_loses_an_erased_player_and_is_closed_whole(serve, store):
    server = await serve(store=store)
    boss = await Entrant.opening(server, "drive", title="Harvest", name="Sec")
    ala, eve = [await Entrant.entering(server, boss.code, name) for name in ("Ala", "Eve")]
    await boss.tell("begin")
    for player in (ala, eve):
        await player.until(lambda player=player: player.snapshot)
    line = f"{boss.code}  drive, playing, round 1, 2 entered  'Harvest'  by 'Sec'\n"
    assert (await admin(store, "tournaments")).out == line
    (row,) = await ask(store, orders.ListTables([]))
    assert (row["table"], row["tournament"]) == (ala.table, boss.code)
    with pytest.raises(orders.AdminError, match=f"close its tournament, {boss.code}"):
        await ask(store, orders.Close(ala.table))

    assert await ask(store, orders.Erase(eve.table, eve.seat, "Eve"))
    await left(eve)
    await ala.until(lambda: ala.status(eve.seat) is None)
    assert [row["players"] for row in await ask(store, orders.ListTournaments())] == [1]

    assert await ask(store, orders.Close(boss.code)) == "tournament"
    await asyncio.gather(left(boss), left(ala))
    counts = (await ask(store, orders.Measure()))["counts"]
    assert (counts["tournaments"]["stored"], counts["tournament_tables"]["stored"]) == (0, 0)


async def test_a_club_is_listed_and_closed_by_its_changed_link(serve, store):
    boss = await (await serve(store=store)).player()
    code = (await boss.ask("open_club", "club", title="Tuesdays", name="Ala"))["code"]
    link = f"https://example.org/club/{(await boss.ask('change_link', 'club'))['code']}"
    assert (await admin(store, "clubs")).out == f"{code}  1 on its list  'Tuesdays'  run by 'Ala'\n"
    assert (await admin(store, "close", link)).out == f"Closed the club {code}.\n"
    (gone,) = await boss.until(lambda: boss.all("club_left"))
    assert gone["reason"] == "club_gone"


async def test_an_erased_player_loses_their_table_in_a_challenge(serve, store):
    server = await serve(store=store)
    eve = await Entrant.entering(server, "daily", "Eve")
    await eve.until(lambda: eve.snapshot)
    assert [row["format"] for row in await ask(store, orders.ListTournaments())] == ["daily"]
    assert await ask(store, orders.Erase(eve.table, eve.seat, "Eve"))
    await left(eve)
    assert await eve.refusal("enter", tournament="daily", name="Eve")
    assert await ask(store, orders.ListTables([])) == []
    assert len(eve.all("joined")) == 1


async def test_it_works_after_the_server_was_killed_and_expires_nothing(serve, store):
    server = await serve("--keep-days", "400", store=store)
    old, unwanted = await server.host(), await server.host()
    await server.kill()
    if "://" not in store:
        with closing(sqlite3.connect(store)) as db, db:
            db.execute("UPDATE logs SET used_at = used_at - 100 * 86400")
    assert await ask(store, orders.Close(unwanted.table)) == "table"
    assert "1 stored" in (await admin(store, "store")).out
    await server.start()
    await server.resume(old)
    assert await (await server.guest()).refusal("peek", table=unwanted.table) == "unknown_table"


async def test_what_is_damaged_is_shown_as_such_and_can_be_closed(store):
    async with opened(store) as raw:
        await Copy.new(raw, code=CODE)
        await Copy.new(raw, code=CODE[::-1], kind=kinds.TOURNAMENT)
    assert [row["phase"] for row in await ask(store, orders.ListTables([CODE]))] == ["damaged"]
    closed = [await ask(store, orders.Close(code)) for code in (CODE, CODE[::-1])]
    async with opened(store) as raw:
        left_over = raw.count(kinds.TABLE) + raw.count(kinds.TOURNAMENT)
        assert (closed, left_over) == (["table", "tournament"], 0)


async def test_it_makes_no_store_where_there_is_none(store, tmp_path):
    before = sorted(tmp_path.iterdir())
    for _ in range(2):
        with pytest.raises(orders.AdminError, match=r"no (Short Whist )?store"):
            await ask(store, orders.Measure())
    assert sorted(tmp_path.iterdir()) == before


async def test_it_does_not_migrate_an_earlier_releases_store(tmp_path):
    sample = Path(__file__).parents[1] / "store/released/format-1.sqlite"
    (path := tmp_path / "tables.db").write_bytes(sample.read_bytes())
    with pytest.raises(orders.AdminError, match="earlier format"):
        await ask(path, orders.Measure())
    assert contents(tmp_path)["tables.db"] == sample.read_bytes()


async def test_it_never_connects_to_a_served_file_and_several_can_ask_at_once(serve, monkeypatch):
    server, connect, targets = await serve(), sqlite3.connect, set()
    hosts = [await server.host() for _ in range(4)]

    def watched(target, **options):
        targets.add(Path(str(target).partition("?")[0]).name)
        return connect(target, **options)

    monkeypatch.setattr(sqlite3, "connect", watched)
    answers = await asyncio.gather(
        *(ask(server.store, orders.ListTables([h.table])) for h in hosts)
    )
    assert [row["table"] for (row,) in answers] == [host.table for host in hosts]
    assert targets == {f"{server.store.name}-{ending}" for ending in ("lock", "admin")}
    box = Path(f"{server.store}-admin")
    assert (stat.S_IMODE(box.stat().st_mode), b"Host" in box.read_bytes()) == (0o600, False)
    await server.stop()
    assert not box.exists()


async def test_an_order_that_a_frozen_server_never_took_is_withdrawn(serve, monkeypatch):
    server = await serve()
    host = await server.host()
    server.process.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(mailbox, "_TAKING_SECONDS", 0.1)
        with pytest.raises(orders.AdminError, match="nothing was done"):
            await ask(server.store, orders.Close(host.table))
    server.process.send_signal(signal.SIGCONT)
    assert len(await ask(server.store, orders.ListTables([]))) == 1


def test_names_stay_text_in_a_terminal():
    name = "\x1b]0;x\x07\x9b2J\u202e\r\n\u2028' (away)"
    line = _table_line(
        orders.TableRow(CODE, "playing", seats={"N": orders.SeatRow(name, "present")})
    )
    assert line.isprintable()
    assert _tournament_line(orders.TournamentRow(CODE, "drive", name, name)).isprintable()
    assert ast.literal_eval(line.partition("  N ")[2]) == name


@pytest.mark.parametrize(
    "typed", ["3467 9acd efhj", " 3467-9ACD-EFHJ\n", f"https://example.org/w/t/{CODE}/?lang=pl#x"]
)
def test_a_code_is_taken_as_people_type_it(typed):
    assert _code(typed) == CODE


@pytest.mark.parametrize(("read", "typed"), [(_code, ""), (_code, "player:x"), (_seat, "nw")])
def test_what_is_no_code_or_seat_is_named(read, typed):
    with pytest.raises(ValueError, match=repr(typed)):
        read(typed)


async def test_with_the_server_stopped_stored_tables_tournaments_and_clubs_are_listed(serve, store):
    server = await serve(store=store)
    sec = await server.player()
    drive = await sec.ask("open_tournament", "tournament", format="drive", name="Sec")
    await (await server.player()).ask("open_club", "club", title="Tuesdays", name="Sec")
    table = (await server.host()).table
    await server.stop()
    assert (await admin(store, "tables", "--all")).out.split()[0] == table
    assert [row["tournament"] for row in await ask(store, orders.ListTournaments())] == [
        drive["code"]
    ]
    assert [row["title"] for row in await ask(store, orders.ListClubs())] == ["Tuesdays"]


async def test_on_a_full_valkey_a_node_starts_people_are_erased_and_orders_work(serve, tmp_path):
    async with Valkey(tmp_path) as valkey:
        first = await serve(store=valkey.url)
        ala, eve, ola = [await first.player() for _ in range(3)]
        await ala.enter("create", name="Alicja", wait=True)
        await eve.enter("join", table=ala.table, name="Ewelina")
        await ola.enter("join", table=ala.table, name="Aleksandra")
        boss = await (await first.player()).ask("open_tournament", "tournament", format="drive")
        entrant = await first.player(eve.key)
        await entrant.ask("enter", "tournament", tournament=boss["code"], name="Ewelina")
        await valkey.ask("CONFIG", "SET", "maxmemory", 1)
        await first.kill()

        second = await serve(store=valkey.url)
        assert (await second.request("/healthz")).status == 503
        await (await second.player(eve.key)).do("erase")
        assert await ask(valkey.url, orders.Erase(ala.table, ola.seat, "Aleksandra"))

        async def only_ala():
            (row,) = await ask(valkey.url, orders.ListTables([ala.table]))
            return [s["name"] for s in row["seats"].values() if s["status"] != "bot"] == ["Alicja"]

        await eventually(only_ala)
        assert [row["players"] for row in await ask(valkey.url, orders.ListTournaments())] == [0]
        assert await ask(valkey.url, orders.Close(boss["code"])) == "tournament"
        assert await ask(valkey.url, orders.Close(ala.table)) == "table"
        assert await (await second.guest()).refusal("create", name="Ola")  # it is still full
        counts = (await ask(valkey.url, orders.Measure()))["counts"]
        assert (counts["tables"]["stored"], counts["players"]["stored"]) == (0, 2)
