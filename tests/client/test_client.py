import asyncio

import pytest

from tests.client.tables import finish_deal, link, mine, on_lead, until
from whist_client import Disconnected, Refused, create, join, resume
from whist_protocol import Snapshot, answers, commands, events


async def test_a_deal_is_a_snapshot_and_then_every_event(server):
    async with on_lead(server) as client:
        first, *rest = await until(client, lambda e: isinstance(e, events.Score), playing=True)
        assert isinstance(first, Snapshot)
        assert first.deal.played == []  # although the view has moved on
        assert [event.seq for event in rest] == list(range(first.seq + 1, rest[-1].seq + 1))
        assert sum(isinstance(event, events.CardPlayed) for event in rest) == 52
        await client.ready()
        assert client.view.deal.number == 2


async def test_the_view_shows_a_card_as_soon_as_it_is_played(server):
    async with on_lead(server) as client:
        card = client.view.legal[3]
        await client.play(card)
        assert mine(client) == [card]
        assert card not in client.view.hand


async def test_a_refusal_is_raised_by_its_own_call_among_several(server):
    async with on_lead(server) as client:
        said, refusal, pong, hint = await asyncio.gather(
            client.send(commands.Say("Hello")),
            client.send(commands.Start()),
            client.send(commands.Ping()),
            client.send(commands.AskHint()),
            return_exceptions=True,
        )
        assert (said, pong) == (None, None)
        assert hint.card in client.view.legal
        assert isinstance(refusal, Refused)
        assert (refusal.code, refusal.reason) == ("not_allowed", "already_started")
        assert str(refusal) == "This table has already started."


async def test_every_answer_goes_to_the_call_with_its_id(server):
    async with on_lead(server) as client:
        questions = commands.AskAbout(), commands.AskInvite(f"{server.http}/"), commands.AskHint()
        found = await asyncio.gather(*map(client.send, questions))
        assert [type(each) for each in found] == [answers.About, answers.Invite, answers.Hint]


async def test_a_cancelled_call_does_not_answer_the_next(server):
    async with on_lead(server) as client:
        call = asyncio.create_task(client.send(commands.Start()))
        await asyncio.sleep(0)
        call.cancel()
        assert isinstance(await client.send(commands.AskHint()), answers.Hint)


async def test_an_analysis_is_awaited_while_other_calls_go_on(server):
    async with on_lead(server) as client:
        await finish_deal(client)
        analysis, pbn = await asyncio.gather(
            client.send(commands.AskAnalysis(1, "S")), client.send(commands.Export([1]))
        )
        assert (analysis.seat, len(analysis.expected)) == ("S", 14)
        assert "[Deal " in pbn.text
        with pytest.raises(Refused, match="not finished"):
            await client.send(commands.AskAnalysis(2, "S"))


async def test_a_change_of_seats_brings_a_snapshot_into_the_same_view(server):
    async with create(server.http, "Ala", wait=True) as client:
        view = client.view
        await anext(client)
        await client.send(commands.ChangeSeat("E"))
        await until(client, lambda event: isinstance(event, Snapshot))
        assert (view.seat, view.table.seats["E"].name) == ("E", "Ala")


async def test_events_end_when_the_seat_is_given_up(server):
    async with on_lead(server) as client, resume(client.link, client.token) as other:
        await other.send(commands.Leave())
        assert [type(event) async for event in client] == [Snapshot]
        assert [event async for event in client] == []


async def test_being_removed_is_an_exception(server):
    host = await server.host(wait=True)
    async with join(link(server, host), "Ola") as client:
        await host.do("remove", seat="N")
        with pytest.raises(Disconnected) as failure:
            await until(client, lambda _: False)
        assert failure.value.reason == "removed"
