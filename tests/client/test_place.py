import msgspec
import pytest

from tests.client.tables import finish_deal, link, mine, on_lead, until
from whist_client import Disconnected, create, join, watch
from whist_protocol import Snapshot, commands, events


def is_snapshot(event):
    return isinstance(event, Snapshot)


async def test_a_player_and_a_watcher_come_back_after_a_restart(server):
    async with on_lead(server) as client, watch(client.link) as watcher:
        card = client.view.legal[0]
        await client.play(card)
        await server.stop()
        await server.start()
        await finish_deal(client)
        await finish_deal(watcher)
        assert mine(client)[0] == card
        assert watcher.view.played == client.view.played


async def test_it_gives_up_when_the_server_stays_away(server):
    async with on_lead(server, retry_for=0.2) as client:
        await server.stop()
        with pytest.raises(Disconnected) as failure:
            await until(client, lambda _: False)
        assert failure.value.reason == "unreachable"


async def test_it_keeps_trying_while_resume_is_unavailable(relay):
    async with on_lead(relay) as client:
        await anext(client)
        relay.once("up", "resume", lambda resume: resume | {"token": None})
        relay.once("down", "error", lambda error: [error | {"code": "unavailable"}])
        relay.cut()
        await until(client, is_snapshot)
        assert len(relay.sent("resume")) == 2


@pytest.mark.parametrize(
    ("code", "reason"), [("unavailable", "table_damaged"), ("not_allowed", "no_watchers")]
)
async def test_a_refusal_that_will_not_pass_ends_it_at_once(relay, code, reason):
    async with on_lead(relay) as client:
        relay.once("up", "resume", lambda resume: resume | {"token": None})
        relay.once("down", "error", lambda error: [error | {"code": code, "reason": reason}])
        relay.cut()
        with pytest.raises(Disconnected) as failure:
            await until(client, lambda _: False)
        assert (failure.value.reason, len(relay.sent("resume"))) == (reason, 1)


async def test_a_seat_that_was_lost_meanwhile_is_not_asked_for_again(server, relay):
    host = await server.host(wait=True)
    async with join(link(relay, host), "Ola") as client:
        relay.open.clear()
        relay.cut()
        await host.do("remove", seat="N")
        relay.open.set()
        with pytest.raises(Disconnected) as failure:
            await until(client, lambda _: False)
        assert (failure.value.reason, len(relay.sent("resume"))) == ("removed", 1)


@pytest.mark.parametrize("later", [{"type": "applause"}, {"seat": "the gallery"}])
async def test_what_a_later_server_says_is_skipped_and_counted(relay, later):
    async with on_lead(relay) as client:
        relay.once("down", "chat", lambda chat: [{"type": "weather"}, chat | later])
        await client.send(commands.Say("Skipped"))
        await client.send(commands.Say("Heard"))
        snapshot, chat = await until(client, lambda event: isinstance(event, events.Chat))
        assert (chat.text, chat.seq, relay.connections) == ("Heard", snapshot.seq + 2, 1)


async def test_a_missing_event_is_made_good_by_a_new_snapshot(server, relay):
    async with on_lead(relay) as client:
        relay.once("down", "card_played", lambda _: [])
        await client.play(client.view.legal[0])
        await finish_deal(client)
        truth = await (await server.guest()).enter(
            "resume", table=client.link.split("/")[-1], token=client.token
        )
        assert client.view.table == msgspec.convert(truth.snapshot, Snapshot)
        assert relay.connections == 2


async def test_a_snapshot_that_cannot_be_read_is_a_failure_not_a_wait(relay):
    relay.once("down", "snapshot", lambda snapshot: [snapshot | {"phase": "bidding"}])
    with pytest.raises(Disconnected, match="can't read"):
        await create(relay.http, "Ala").__aenter__()
