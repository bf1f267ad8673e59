import asyncio
import json

import pytest

from tests.harness.push_service import push_fixture  # noqa: F401
from tests.harness.valkey import valkey_fixture  # noqa: F401
from tests.harness.waiting import eventually
from whist_server.kinds import PLAYER

_LOOKS_APART = 0.02


@pytest.fixture(params=["sqlite", "two nodes"])
async def nodes(request, valkey, push, serve_here):
    options = {"sender": push.sender, "call_after": _LOOKS_APART}
    if request.param == "sqlite":
        return [await serve_here(**options)] * 2
    return [await serve_here(valkey.url, **options), await serve_here(valkey.url, **options)]


@pytest.fixture
async def server(serve_here, push):
    return await serve_here(sender=push.sender, call_after=_LOOKS_APART)


async def subscriber(server, push, **fields):
    guest = await server.player()
    guest.phone = push.phone()
    me = await guest.ask("subscribe", "me", subscription=guest.phone.subscription, **fields)
    assert me["subscriptions"] == [guest.phone.endpoint]
    return guest


async def several_looks():
    for _ in range(10):
        await asyncio.sleep(_LOOKS_APART)


async def on_turn(ala, friend):
    """Deals, and returns once the table waits for Ala."""
    await ala.enter("create", name="Ala", pace="instant", wait=True)
    await friend.enter("join", table=ala.table, name="Ola")
    await ala.do("start")
    await friend.play(last_deal=2)
    await ala.until(lambda: ala.legal)


async def test_members_are_told_who_waits_at_the_clubs_table(nodes, push):
    ala, ola, iza, ewa, removed = [await subscriber(nodes[0], push) for _ in range(5)]
    await ola.do("subscribe", subscription=ola.phone.subscription, language="pl-PL")
    code = (await ala.ask("open_club", "club", title="Wtorki {0}", name="Ala"))["code"]
    for guest, name in ((iza, "Iza"), (removed, "Ula"), (ewa, "Ewa"), (ola, "Ola")):
        guest.member = (await guest.ask("join_club", "club", club=code, name=name))["you"]
    await ala.do("remove_member", member=removed.member)
    ola.drop()
    await ewa.do("visibility", hidden=True)
    await ala.do("visibility", hidden=True)
    await ala.enter("go_to_club_table")
    watcher = await nodes[1].player(ala.key)  # so both nodes have the table in memory
    await watcher.do("visibility", hidden=True)
    await watcher.enter("watch", table=ala.table)

    assert await ola.phone.told(1) == {
        "title": "Wtorki {0}",
        "body": "Ala czeka przy klubowym stoliku.",
        "lang": "pl",
        "path": f"club/{code}",
    }
    assert (await ewa.phone.told(1))["body"] == "Ala is waiting at the club’s table."
    await several_looks()
    assert [len(each.phone.posts) for each in (ala, iza, removed, ewa, ola)] == [0, 0, 0, 1, 1]
    keys = [(await (await node.player()).ask("push_key", "push_key"))["key"] for node in nodes]
    assert keys == [ola.phone.posts[0].vapid[1]] * 2


async def test_a_turn_calls_once_and_only_when_no_page_is_in_view(nodes, push):
    ala = await subscriber(nodes[0], push)
    tablet = await nodes[1].player(ala.key)
    await on_turn(ala, await nodes[1].player())
    await several_looks()
    await ala.do("visibility", hidden=True)
    await several_looks()
    assert ala.phone.posts == []

    tablet.drop()
    expected = {"title": "Short Whist", "body": "It is your turn.", "lang": "en"}
    assert await ala.phone.told(1) == expected | {"path": f"t/{ala.table}"}
    ala.drop()
    await several_looks()
    assert len(ala.phone.posts) == 1


async def test_a_closed_page_is_called_but_not_for_bots(server, push):
    ala, alone = await subscriber(server, push), await subscriber(server, push)
    await alone.enter("create", name="Iza", pace="instant")
    await alone.until(lambda: alone.legal)
    await alone.do("visibility", hidden=True)
    await on_turn(ala, await server.player())
    ala.drop()
    assert (await ala.phone.told(1))["body"] == "It is your turn."
    await several_looks()
    assert alone.phone.posts == []


async def test_one_who_keeps_the_next_deal_waiting_is_told_so(server, push):
    ala = await subscriber(server, push)
    await on_turn(ala, await server.player())
    await ala.play(last_deal=1)
    await ala.finished(1)
    await ala.do("visibility", hidden=True)
    assert (await ala.phone.told(1))["body"] == "The others are ready for the next deal."


async def test_a_round_calls_those_who_have_gone(nodes, push):
    boss, ala = await subscriber(nodes[0], push), await subscriber(nodes[1], push, language="xx")
    order = {"format": "drive", "rounds": 2, "title": "Friday"}
    code = (await boss.ask("open_tournament", "tournament", **order))["code"]
    for guest, name in ((boss, "Ola"), (ala, "Ala")):
        await guest.do("enter", tournament=code, name=name)
    ala.drop()
    await boss.do("begin")
    expected = {"title": "Friday", "body": "Round 1 has begun.", "lang": "en", "path": f"d/{code}"}
    assert await ala.phone.told(1) == expected
    await several_looks()
    assert (len(ala.phone.posts), boss.phone.posts) == (1, [])


async def test_only_a_subscription_that_is_gone_ends_and_no_failure_holds_up_play(server, push):
    ala = await subscriber(server, push)
    phones = [ala.phone, *(push.phone("web.push.apple.com") for _ in range(4))]
    for phone, status in zip(phones, (404, 410, 503, 307, None), strict=True):
        phone.status = status
        phone.answers.clear()
        await ala.do("subscribe", subscription=phone.subscription)
    await on_turn(ala, await server.player())
    await ala.do("visibility", hidden=True)
    for phone in phones:
        await phone.told(1)
    await ala.play(last_deal=1)
    await ala.finished(1)

    for phone in phones:
        phone.answers.set()

    async def remain():
        return (await ala.ask("me", "me"))["subscriptions"] == [p.endpoint for p in phones[2:]]

    await eventually(remain)
    assert [len(phone.posts) for phone in phones] == [1] * 5
    assert sorted(push.hosts) == sorted(phone.host for phone in phones)


@pytest.mark.parametrize("ending", ["unsubscribe", "new_key", "erase"])
async def test_it_ends_and_leaves_no_trace(server, push, ending):
    ala, friend = await subscriber(server, push), await server.player()
    assert (
        ala.phone.endpoint
        in json.loads((await ala.ask("my_data", "my_data"))["text"])["subscriptions"]
    )
    await on_turn(ala, friend)
    await ala.do(ending, endpoint=ala.phone.endpoint)
    ala.drop()
    await friend.until(lambda: friend.status("S") != "present")
    await several_looks()
    assert ala.phone.posts == []
    saved = await server.node.store.read(PLAYER, ala.key[:16])
    assert ala.phone.endpoint not in str(saved)
    assert saved or ending == "erase"


async def test_what_cannot_work_is_refused(server, serve_here, push):
    good, ala = push.phone().subscription, await server.player()
    elsewhere = good | {"endpoint": "https://push.example/a"}
    assert (
        await ala.refusal("subscribe", subscription=elsewhere) == "not_allowed/unknown_push_service"
    )
    short = good | {"keys": good["keys"] | {"auth": "abc"}}
    assert await ala.refusal("subscribe", subscription=short) == "bad_message"
    assert (await ala.ask("me", "me"))["subscriptions"] == []
    stranger, mute = await server.guest(), await (await serve_here()).player()
    assert await stranger.refusal("subscribe", subscription=good) == "not_allowed/no_hello"
    assert await mute.refusal("subscribe", subscription=good) == "not_allowed/no_push"


async def test_a_store_has_a_key_of_its_own_that_outlasts_a_restart(serve, server):
    async def key_of(node):
        return (await (await node.player()).ask("push_key", "push_key"))["key"]

    real = await serve()  # nobody may subscribe here, since it would post to the real services
    key = await key_of(real)
    await real.stop()
    assert await key_of(await real.start()) == key != await key_of(server)
