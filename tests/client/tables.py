"""Short cuts for tests of the client."""

import asyncio

import msgspec

from tests.harness.deals import a_deal
from tests.harness.waiting import PATIENCE
from whist_client import create
from whist_protocol import Layout


def on_lead(where, **options):
    """A table at which the client, South, is to lead."""
    deals = [msgspec.convert(a_deal(), Layout)]
    return create(where.http, "Ala", pace="instant", deals=deals, **options)


def link(where, host):
    return f"{where.http}/t/{host.table}"


def mine(client):
    return [play.card for play in client.view.played if play.seat == client.view.seat]


async def until(client, holds, *, playing=False):
    """Iterates until an event for which `holds`, and returns all that were heard."""
    heard = []
    async with asyncio.timeout(PATIENCE):
        async for event in client:
            heard.append(event)
            if holds(event):
                return heard
            if playing and client.view.legal:
                await client.play(client.view.legal[0])
    raise AssertionError(f"the events ended early: {heard[-3:]}")


async def finish_deal(client):
    return await until(client, lambda _: client.view.table.phase == "between_deals", playing=True)
