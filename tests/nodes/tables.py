"""Tables whose players are spread over nodes."""

import asyncio

from tests.harness.deals import a_deal
from tests.harness.waiting import eventually


async def partners(first, second, **fields):
    """South on the first node and North on the second, with South to lead."""
    south = await first.host(deals=[a_deal()], **fields)
    north = await second.join(south)
    await south.until(lambda: south.legal and south.status("N") == "present")
    return south, north


async def finish(*players, deal=1):
    """Plays to the end of that deal, which all must have seen alike."""
    for player in players:
        await player.play(deal)
    await asyncio.gather(*(player.finished(deal) for player in players))
    assert len(set(players[0].played)) == 52
    assert all(player.played == players[0].played for player in players)


async def health(status, *nodes):
    for node in nodes:

        async def reached(node=node):
            return (await node.request("/healthz")).status == status

        await eventually(reached, f"/healthz to say {status}")
