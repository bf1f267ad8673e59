import asyncio
import threading

from tests.client.tables import link, mine, on_lead
from tests.harness.deals import a_deal
from tests.harness.waiting import PATIENCE, eventually
from whist_client import join
from whist_client.bot_seat import play_deals
from whist_protocol import commands


def last_card(view):
    return view.legal[-1]


class Ponderer:
    """Thinks about its first card until it is told to stop."""

    def __init__(self):
        self.turns, self.enough = 0, threading.Event()

    def __call__(self, view):
        self.turns += 1
        assert self.enough.wait(PATIENCE)
        return last_card(view)


def one_deal(client, play):
    async def deal():
        return await asyncio.wait_for(anext(play_deals(client, play)), PATIENCE)

    return asyncio.create_task(deal())


async def test_a_slow_bot_leaves_the_connection_working(relay):
    async with on_lead(relay) as client:
        bot, lead = Ponderer(), client.view.legal[-1]
        deal = one_deal(client, bot)
        await eventually(lambda: bot.turns)
        await client.send(commands.Ping())
        relay.cut()
        await eventually(lambda: relay.sent("resume"))
        bot.enough.set()
        await deal
        assert (mine(client)[0], bot.turns) == (lead, 13)


async def test_a_bot_that_got_a_stand_in_takes_its_cards_back(serve_here):
    server = await serve_here(patience=0)
    host = await server.host(wait=True, deals=[a_deal(dealer="W")])
    async with join(link(server, host), "Slow") as client:
        deal = one_deal(client, bot := Ponderer())
        await host.do("start")
        await eventually(lambda: bot.turns)
        await host.do("call_stand_in", seat="N")
        await host.until(lambda: host.legal)
        bot.enough.set()
        await host.until(lambda: host.status("N") == "present")
        await host.play(last_deal=1)
        await deal
        assert bot.turns == 13  # its first card came too late, and was dropped


async def test_a_bot_that_comes_between_deals_asks_for_the_next(server):
    host = await server.host()
    await host.play(last_deal=1)
    await host.finished(1)
    async with join(link(server, host), "Late") as client:
        await host.play(last_deal=2)
        assert (await one_deal(client, last_card)).deal.number == 2


async def test_a_bot_that_inherits_a_waiting_table_deals(server):
    host = await server.host(wait=True)
    async with join(link(server, host), "Heir") as client:
        deal = one_deal(client, last_card)
        await host.do("leave")
        assert (await deal).deal.number == 1
