"""Every game, with take-backs and claims, through kills and on two nodes."""

import asyncio
from random import Random

import pytest

from tests.harness.deals import a_deal, a_suit_each
from tests.harness.restless import EVERY_GAME, check_what_they_saw, play_restlessly

DEALS = 3


async def evening(first, second, rules, seed, kill):
    """Two partners and a watcher. `kill` is awaited twice in mid-play."""
    rng = Random(seed)
    deals = [a_deal(seed), a_suit_each("S")]
    south = await first.host(rules=rules, level="easy", deals=deals)
    guests = [south, await second.join(south)]
    everybody = [
        *guests,
        await (await second.guest()).enter("watch", table=south.table),
    ]
    for stop_at in (rng.randrange(20, 100), rng.randrange(160, 220), None):
        playing = asyncio.gather(*(play_restlessly(guest, rng, DEALS) for guest in guests))
        if stop_at is None:
            await playing
            break
        await guests[0].until(lambda guest=guests[0], stop_at=stop_at: guest.seq >= stop_at)
        await kill()
        for guest in guests:
            guest.drop()
        await playing
        latest = max(guest.seq for guest in guests)
        for place, (node, old) in enumerate(zip((first, second), guests, strict=True)):
            entry = {"table": old.table, "token": old.token, "protocol": 2}
            guests[place] = await (await node.guest()).enter("resume", **entry)
            assert guests[place].snapshot["seq"] >= latest
        everybody += guests
    assert guests[0].played == guests[1].played
    reviews = await check_what_they_saw(everybody, guests[0], DEALS)
    assert [play["card"] for play in reviews[-1]["played"]] == guests[0].played
    return {message["type"] for guest in everybody for message in guest.log}


@pytest.mark.parametrize("where", ["sqlite", "two nodes"])
async def test_no_card_leaks_and_no_move_is_lost_through_kills(where, serve, nodes, valkey):
    both = (
        await nodes(valkey, valkey) if where != "sqlite" else [await serve("--no-rate-limits")] * 2
    )
    gathered = asyncio.Barrier(len(EVERY_GAME))

    async def kill():
        if await gathered.wait() == 0:
            await both[1].kill()
            await both[1].start()
        await gathered.wait()

    tables = (evening(*both, rules, seed, kill) for seed, rules in enumerate(EVERY_GAME))
    heard = set().union(*await asyncio.gather(*tables))
    assert {"taken_back", "take_back_dropped", "claimed", "trumps", "game_won"} <= heard


async def test_a_person_on_another_node_is_asked_for_a_take_back(nodes, valkey):
    first, second = await nodes(valkey, valkey)
    south = await first.host(deals=[a_deal()])
    north = await second.join(south)
    await south.do("play", card=south.legal[0])
    await north.until(lambda: north.legal)
    await south.do("take_back")
    await north.until(lambda: north.all("take_back_asked"))
    await north.do("answer_take_back", agree=True)
    await south.until(lambda: south.played == [])
