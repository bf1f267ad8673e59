import asyncio
import json
from pathlib import Path

import pytest

from tests.harness.deals import a_deal, a_suit_each
from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.config import Rate
from whist_server.players.service.spreading import TableKeeper


async def sit(guest, **fields):
    return await guest.enter("create", **{"name": "Ala", "pace": "instant", **fields})


async def finish(deal, *guests):
    for guest in guests:
        await guest.play(deal)
    await asyncio.gather(*(guest.finished(deal) for guest in guests))


async def test_a_key_is_the_same_player_anywhere_and_is_neither_stored_nor_logged(serve):
    server = await serve()
    ala = await sit(await server.player())
    assert (ala.me["deals"], ala.me["tables"], ala.joined["protocol"]) == (0, [], 2)
    await finish(1, ala)
    await server.stop()
    await server.start()
    again = await server.player(ala.key)
    assert (again.key, again.me["deals"]) == (ala.key, 1)
    assert [(t["table"], t["seat"]) for t in again.me["tables"]] == [(ala.table, "S")]
    await again.enter("join", table=ala.table, name="x")
    written = b"".join(p.read_bytes() for p in Path(server.store).parent.iterdir() if p.is_file())
    assert ala.key[:16].encode() in written
    assert not [s for s in (ala.key[16:], ala.token, again.token) if s.encode() in written]


@pytest.mark.parametrize("spoil", [lambda k: "", lambda k: "é/../", lambda k: k[:16] + "x" * 32])
async def test_a_key_that_was_never_given_is_refused_and_play_goes_on(serve_here, spoil):
    server = await serve_here()
    key, guest = (await server.player()).key, await server.guest()
    assert await guest.refusal("hello", key=spoil(key)) == "bad_token/unknown_key"
    assert await guest.refusal("record") == "not_allowed/no_hello"
    await sit(guest)
    assert await guest.refusal("hello") == "already_at_table"


async def test_two_tabs_that_sit_down_together_get_one_seat(serve_here):
    server = await serve_here()
    host, first = await server.host(), await server.player()
    second = await server.player(first.key)
    await asyncio.gather(
        first.enter("join", table=host.table, name="Ola", seat="E"),
        second.enter("join", table=host.table, name="Ola", seat="W"),
    )
    assert first.seat == second.seat
    await host.do("configure", locked=True)
    third = await server.player(first.key)
    assert (await third.ask("peek", "lobby", table=host.table))["yours"] == first.seat
    await third.enter("join", table=host.table, name="Other", seat="N")
    for tab in (first, second, third):
        assert (await server.resume(tab)).seat == first.seat
    assert [p["name"] for p in third.snapshot["seats"].values() if "status" in p].count("Ola") == 1


async def test_resuming_after_hello_binds_a_seat_that_has_no_player_and_no_other(serve_here):
    server = await serve_here()
    old = await server.host()
    ala, eve = await server.player(), await server.player()
    for guest in (ala, eve):
        await guest.enter("resume", table=old.table, token=old.token)
    await finish(1, old)
    found = [await guest.ask("me", "me") for guest in (ala, eve)]
    assert [(me["deals"], len(me["tables"])) for me in found] == [(1, 1), (0, 0)]


async def test_every_deal_counts_once_connected_or_not_and_outlives_its_table(serve_here):
    server = await serve_here(grace=0)
    ala = await sit(await server.player(), wait=True, level="easy")
    await (await server.player(ala.key)).enter("join", table=ala.table, name="Ala")
    friend = await server.join(ala)
    await ala.do("start")
    await server.drop_guests()
    friend = await server.resume(friend)
    await finish(70, friend)  # more than a table keeps

    async def counted():
        saved = await server.node.players.logs[ala.key[:16]].fresh()
        return saved.record.deals == 70

    await eventually(counted)
    await server.node.store.delete(kinds.TABLE, ala.table)
    record = await (await server.player(ala.key)).ask("record", "record")
    tricks = [score["tricks"]["NS"] for score in friend.all("score")]
    assert [deal["tricks"] for deal in record["recent"]] == tricks[:-51:-1]
    easy = record["results"]["easy"]
    assert easy["deals"] == {"played": 70, "won": sum(taken > 6 for taken in tricks)}
    for kind, event in (("games", "game_won"), ("rubbers", "rubber_won")):
        sides = [won["side"] for won in friend.all(event)]
        assert easy[kind] == {"played": len(sides), "won": sides.count("NS")}
    assert record["luck"]["aces"]["deals"] == 70


@pytest.mark.parametrize(("played", "changed"), [("easy", "normal"), ("normal", "easy")])
async def test_a_deal_counts_against_the_level_that_played_it(serve_here, played, changed):
    ala = await sit(await (await serve_here()).player(), level=played)
    await ala.play_until(44)
    await ala.do("configure", level=changed)
    await finish(1, ala)
    assert list((await ala.ask("record", "record"))["results"]) == [played]


async def test_a_preset_deal_is_marked_and_spoils_its_game_and_rubber(serve_here):
    ala = await sit(await (await serve_here()).player(), deals=[a_suit_each()])
    await ala.play()
    await ala.until(lambda: ala.all("rubber_won"))
    await ala.do("leave")
    record = await ala.ask("record", "record")
    normal = record["results"]["normal"]
    assert record["recent"][-1]["preset"]
    assert normal["deals"]["played"] == record["deals"] - 1
    assert normal["games"]["played"] == len(ala.all("game_won")) - 1
    assert normal["rubbers"]["played"] == 0


async def test_a_new_key_voids_the_old_one_and_all_that_it_opened(serve_here):
    server = await serve_here()
    ala = await sit(await server.player())
    old_key, old_token, lurker = ala.key, ala.token, await server.player(ala.key)
    thief = await (await server.player(old_key)).enter("join", table=ala.table, name="x")
    me = await ala.ask("new_key", "me", secret="s" * 32)
    assert me["key"] == old_key[:16] + "s" * 32
    await thief.until(lambda: thief.all("left"))
    guest = await server.guest()
    assert await guest.refusal("hello", key=old_key) == "bad_token/unknown_key"
    for token in (old_token, thief.token):
        assert await guest.refusal("resume", table=ala.table, token=token) == "bad_token"
    assert not (await lurker.ask("peek", "lobby", table=ala.table)).get("yours")
    await lurker.enter("join", table=ala.table, name="Lurker")
    assert lurker.seat == "N"
    assert await thief.refusal("record") == "bad_token/unknown_key"
    await finish(1, ala, lurker)
    assert (await server.player(me["key"])).me["deals"] == 1


async def test_a_new_key_holds_before_any_table_has_heard_of_it(serve_here, monkeypatch):
    monkeypatch.setattr(TableKeeper, "void_tokens", lambda *_: asyncio.sleep(600))
    server = await serve_here()
    ala = await sit(await server.player())
    thief, owner = [await server.player(ala.key) for _ in range(2)]
    await owner.send("new_key")
    await thief.until(lambda: thief.all("signed_out"))
    await ala.until(lambda: ala.all("left"))
    assert await thief.refusal("resume", table=ala.table, token=ala.token) == "bad_token"
    assert (await thief.enter("join", table=ala.table, name="x")).seat != ala.seat


async def test_a_name_changes_at_every_table_and_old_lines_keep_their_author(serve_here):
    server = await serve_here()
    first = await sit(await server.player(), name="Guest")
    await first.do("chat", text="hi")
    second = await sit(await server.player(first.key), name="Guest")
    me = await second.ask("rename", "me", name=" Ola ")
    assert [me["name"], *(table["seats"]["S"]["name"] for table in me["tables"])] == ["Ola"] * 3
    now = (await server.resume(first)).snapshot
    assert now["talk"][-1]["person"] == now["people"]["S"]
    assert await second.refusal("rename", name="\u200b") == "bad_message/bad_name"
    keyless = await server.host()
    await keyless.do("rename", name="Ewa")
    assert keyless.all("seat")[-1]["player"]["name"] == "Ewa"


async def test_erasing_frees_the_seats_and_leaves_nothing_of_the_player(serve_here):
    server = await serve_here()
    ala = await sit(await server.player(), deals=[a_deal()])
    friend = await server.join(ala)
    await finish(1, ala, friend)
    await ala.do("learned", lesson="trumps")
    text = (await ala.ask("my_data", "my_data"))["text"]
    data = json.loads(text)
    assert (data["lessons"], data["cards"][0]["hands"]) == (["trumps"], a_deal()["hands"])
    assert ala.key[16:] not in text
    await (await server.player(ala.key)).ask("erase", "erased")
    await ala.until(lambda: ala.all("left"))
    await friend.until(lambda: friend.status("S") is None)
    assert await ala.refusal("hello", key=ala.key) == "bad_token/unknown_key"
    assert await server.node.records.deals(ala.key[:16], [1]) == [None]
    assert server.node.store.count(kinds.PLAYER) == 0


async def test_a_seat_can_be_given_up_from_afar_and_the_oldest_goes_at_the_limit(serve_here):
    server = await serve_here(max_seats_per_player=3)
    key = (await server.player()).key
    seats = [await sit(await server.player(key)) for _ in range(4)]
    await seats[0].until(lambda: seats[0].all("left"))
    me = await (await server.player(key)).ask("give_up", "me", table=seats[2].table.lower())
    assert {table["table"] for table in me["tables"]} == {seats[1].table, seats[3].table}


async def test_a_table_at_rest_is_listed_and_peeked_at_without_being_woken(serve_here, monkeypatch):
    server = await serve_here()
    host, rooms = await sit(await server.player()), server.node.tables.ordinary
    await finish(1, host)
    host.drop()
    await eventually(lambda: not rooms.awake)
    table = await rooms.read(host.table)
    monkeypatch.setattr(rooms, "_make", None)
    assert (await (await server.guest()).ask("peek", "lobby", table=host.table))["absent"]
    monkeypatch.setattr(rooms, "read", None)
    (mine,) = (await server.player(host.key)).me["tables"]
    assert (mine["seat"], mine["seats"]["S"]["status"]) == ("S", "away")
    assert (mine["points"], mine["phase"]) == (table.public.points, "between_deals")
    assert mine["idle"] is not None

    monkeypatch.undo()
    await server.resume(host)
    (mine,) = (await server.player(host.key)).me["tables"]
    assert mine["seats"]["S"]["status"] == "present"


async def test_a_new_name_is_charged_by_the_seats_that_it_must_reach(serve_here):
    server = await serve_here(rate_limits=True, questions=Rate(1, 0))
    player = await server.player()
    await player.ask("rename", "me", name="Ala")
    for _ in range(5):
        await sit(await server.player(player.key), wait=True)
    await player.ask("rename", "me", name="Ola")
    assert await player.refusal("rename", name="Ela") == "rate_limited"


async def test_players_are_limited_by_address_and_in_all_where_the_idle_go_first(serve_here):
    server = await serve_here(rate_limits=True, max_players_per_address=3, max_players=2)
    await sit(await server.player())
    idle = await server.player()
    idle.drop()
    await eventually(lambda: idle.key[:16] not in server.node.players.logs.awake)
    await sit(await server.player())
    back = await server.guest()
    assert await back.refusal("hello", key=idle.key) == "bad_token/unknown_key"
    assert await back.refusal("hello") == "rate_limited/too_many_players"
    server = await serve_here(max_players=1)
    await sit(await server.player())
    assert await (await server.guest()).refusal("hello") == "unavailable/server_full"


async def test_one_who_is_let_in_gets_the_seat_but_not_the_record_until_the_key_is_back(serve_here):
    server = await serve_here()
    ala = await sit(await server.player(), deals=[a_deal()])
    friend = await server.join(ala)
    await ala.do("configure", locked=True)
    ala.drop()
    await friend.until(lambda: friend.status("S") == "away")
    other = await server.player()
    lobby = await other.ask("peek", "lobby", table=ala.table)
    assert lobby["absent"] == [{"seat": "S", "name": "Ala"}]
    await other.ask("knock", "knocking", table=ala.table, seat="S")
    assert await other.refusal("review", deal=1) == "not_seated"
    assert not other.all("snapshot")
    await friend.do("let_in", seat="S")
    await other.until(lambda: other.snapshot)
    assert (other.snapshot["host"], other.snapshot["deal"]["visitors"]) == ("S", {"S": "Ala"})
    await finish(1, other, friend)
    back = await server.player(ala.key)
    assert (back.me["deals"], len(back.me["tables"])) == (0, 1)
    await back.enter("join", table=ala.table, name="x")
    assert (await other.until(lambda: other.all("left")))[0]["reason"] == "replaced"
    assert (await other.ask("me", "me"))["deals"] == 1
    assert friend.all("seat")[-1]["reason"] == "reclaimed"


@pytest.mark.parametrize("end", ["refused", "back", "withdrawn", "dropped"])
async def test_a_knock_ends_with_a_no_from_table_or_seat_or_the_newcomers_going(serve_here, end):
    server = await serve_here()
    host = await server.host(wait=True)
    friend, other = await server.join(host), await server.guest()
    assert await other.refusal("knock", table=host.table, seat="E") == "not_allowed/nobody_absent"
    friend.drop()
    await host.until(lambda: host.status("N") == "away")
    await other.ask("knock", "knocking", table=host.table, seat="N")
    if end == "refused":
        await host.do("let_in", seat="N", agree=False)
    elif end == "back":
        await (await server.resume(friend)).do("let_in", seat="N", agree=False)
    elif end == "withdrawn":
        await other.do("leave")
    else:
        other.drop()
    await host.until(lambda: [k["seats"] for k in host.all("knocks")] == [["N"], []])
    assert await host.refusal("let_in", seat="N") == "not_allowed/no_knock"
    if end != "dropped":
        await other.until(lambda: other.all("left"))
        await other.do("create", name="Eve")


async def test_my_portrait_is_seen_here_at_once_and_elsewhere_when_i_come(serve_here):
    server = await serve_here()
    ala = await sit(await server.player(), wait=True)
    friend, elsewhere = await server.join(ala), await server.host(wait=True)
    assert (await ala.ask("choose_portrait", "me", portrait="beret"))["portrait"] == "beret"
    await friend.until(lambda: friend.all("seat"))
    assert friend.all("seat")[-1]["player"]["portrait"] == "beret"
    again = await (await server.player(ala.key)).enter("join", table=elsewhere.table, name="Ala")
    assert again.snapshot["seats"][again.seat]["portrait"] == "beret"
    assert await ala.refusal("choose_portrait", portrait="<b>") == "bad_message"


async def test_each_browsers_old_rubbers_join_the_record_once(serve_here):
    ala = await (await serve_here()).player()
    rubbers = {"hard": {"won": 2, "lost": 1, "points_won": 9, "points_lost": 3}}
    for browser in [*range(16), 0, 15]:
        await ala.ask("import_rubbers", "me", browser=str(browser), rubbers=rubbers)
    refused = await ala.refusal("import_rubbers", browser="another", rubbers=rubbers)
    assert refused == "not_allowed/too_many_imports"
    wrong = {"nobody": rubbers["hard"]}
    assert await ala.refusal("import_rubbers", browser="0", rubbers=wrong) == "bad_message"
    record = await ala.ask("record", "record")
    assert record["results"]["hard"]["rubbers"] == {"played": 48, "won": 32}
    assert (
        json.loads((await ala.ask("my_data", "my_data"))["text"])["imported_rubbers"]["0"]
        == rubbers
    )
