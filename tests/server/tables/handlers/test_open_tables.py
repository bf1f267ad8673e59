"""Open tables, on SQLite and on two nodes."""

import asyncio

import pytest

from tests.harness.valkey import Valkey
from tests.harness.waiting import eventually


@pytest.fixture(params=["sqlite", "two nodes"])
async def nodes(request, serve_here, tmp_path, monkeypatch):
    """Hosts use the first, and strangers the second."""
    monkeypatch.setattr("whist_server.tables.service.open_tables._KEPT_SECONDS", 0)
    if request.param == "sqlite":
        yield [await serve_here()] * 2
        return
    async with Valkey(tmp_path) as valkey:
        yield (both := [await serve_here(valkey.url) for _ in range(2)])
        for node in both:
            await node.drop_guests()
            await node.stop()


async def listed(server):
    answer = await (await server.guest()).ask("list_tables", "tables")
    return {each["table"]: each for each in answer["tables"]}


async def player(server, key=None, **options):
    guest = await server.guest(**options)
    guest.key = (await guest.ask("hello", "me", key=key))["key"]
    return guest


async def test_a_table_is_listed_just_while_a_stranger_could_sit_down_with_somebody(nodes):
    here, there = nodes
    await here.host(name="Private")
    host = await here.host(name="Ala", listed=True, wait=True)
    (shown,) = (await listed(there)).values()
    assert (shown["table"], shown["seats"]["S"]["name"]) == (host.table, "Ala")
    for setting, shut in (("locked", True), ("listed", False)):
        await host.do("configure", **{setting: shut})
        assert not await listed(there)
        await host.do("configure", **{setting: not shut})
        assert await listed(there)

    guests = [await there.join(host, name) for name in "ABC"]
    assert await guests[0].refusal("configure", listed=False) == "not_host"
    assert await guests[0].refusal("list_tables") == "already_at_table"
    assert not await listed(there)
    for guest in guests:
        await guest.do("leave")
    assert (await listed(there))[host.table]["seats"]["N"]["kind"] == "bot"

    async def none():
        return not await listed(there)

    host.drop()
    await eventually(none)
    await here.resume(host)
    assert await listed(there)


async def test_tables_that_a_crash_left_listed_are_not_offered_and_hide_no_other(serve):
    server = await serve("--no-rate-limits")
    back, *_ = [await server.host(listed=True, wait=True) for _ in range(60)]
    assert len(await listed(server)) == 50
    await server.kill()
    await (await server.start()).resume(back)
    assert list(await listed(server)) == [back.table]


async def test_finding_a_table_opens_one_and_deals_and_the_next_three_fill_it(nodes):
    first = await (await nodes[0].guest()).enter("find_table", name="Ala", pace="slow")
    assert first.all("joined")[0]["id"] == "ask-1"
    assert first.all("snapshot")[0]["phase"] == "playing"
    others = [await nodes[1].guest() for _ in range(5)]
    await asyncio.gather(*(guest.enter("find_table", name=" Ola ") for guest in others))
    tables = [guest.table for guest in others]
    assert (tables.count(first.table), len(set(tables))) == (3, 2)
    assert await (await nodes[1].guest()).refusal("find_table", name=" ") == "bad_message/bad_name"


async def test_a_removed_player_cannot_walk_back_in_by_any_door_or_node(nodes):
    here, there = nodes
    host, eve = await here.host(listed=True, wait=True), await player(there)
    await eve.enter("find_table", name="Eve")
    await host.do("remove", seat=eve.seat)
    for node in nodes:
        again = await player(node, eve.key)
        assert await again.refusal("join", table=host.table, name="Ewa") == "not_allowed/removed"
        assert await again.refusal("knock", table=host.table, seat="N") == "not_allowed/removed"
    assert (await again.enter("find_table", name="Eve")).table != host.table
    await (await player(there)).enter("join", table=host.table, name="Somebody else")


@pytest.mark.parametrize("is_listed", [True, False])
async def test_a_new_browser_is_kept_out_by_its_address_only_among_strangers(serve, is_listed):
    def at(address):
        return server.guest(additional_headers={"X-Forwarded-For": address})

    server = await serve("--trust-proxy", "127.0.0.1")
    host = await server.host(listed=is_listed, wait=True)
    eve = await (await at("198.51.100.1")).enter("join", table=host.table, name="Eve")
    await host.do("remove", seat=eve.seat)
    refusal = await (await at("198.51.100.1")).refusal("join", table=host.table, name="Ewa")
    assert refusal == ("not_allowed/removed" if is_listed else None)
    await (await at("198.51.100.2")).enter("join", table=host.table, name="Ola")


@pytest.mark.parametrize(("barred_for", "away"), [(0, False), (600, True)])
async def test_the_bar_runs_out_and_a_friend_whose_seat_was_freed_has_none(
    serve_here, barred_for, away
):
    server = await serve_here(barred_for=barred_for)
    host, friend = await server.host(wait=True), await player(server)
    await friend.enter("join", table=host.table, name="Ola")
    if away:
        friend.drop()
        await host.until(lambda: host.status("N") == "away")
    await host.do("remove", seat="N")
    await (await player(server, friend.key)).enter("join", table=host.table, name="Ola")


async def test_an_operator_can_turn_listing_off_and_say_who_they_are(serve):
    server = await serve()
    host = await server.host(listed=True)
    assert (await host.ask("about", "about"))["listing"]
    await server.stop()
    flags = ("--no-listing", "--contact", "Zoë, zoe@club.test", "--what-is-stored", "Names.")
    server = await serve(*flags, store=server.store)
    host, guest = await server.resume(host), await server.guest()
    about = await guest.ask("about", "about")
    assert [about[part] for part in ("listing", "contact", "stored")] == [False, *flags[2::2]]
    assert not await listed(server)
    assert await guest.refusal("find_table", name="A") == "not_allowed/no_listing"
    assert await guest.refusal("create", name="A", listed=True) == "not_allowed/no_listing"
    await host.do("configure", listed=False)
    assert await host.refusal("configure", listed=True) == "not_allowed/no_listing"


async def test_strangers_are_told_which_players_are_programs(nodes):
    here, there = nodes
    first = await (await here.guest()).enter("find_table", name="First", program=True)
    await (await there.guest()).enter("find_table", name="Second", program=True)
    await there.join(first, "Ala")
    (shown,) = (await listed(there)).values()
    people = [each for each in shown["seats"].values() if each["kind"] == "human"]
    programs = {each["name"]: each.get("program") for each in people}
    assert programs == {"First": True, "Second": True, "Ala": None}
