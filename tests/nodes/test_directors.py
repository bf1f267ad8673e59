"""Two directors of one tournament, each on its own node, only repeat each other's steps."""

import asyncio

import pytest

from tests.harness.entrant import Entrant
from tests.harness.field import quick_field_fixture  # noqa: F401
from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.challenges.service import ChallengeDirector

pytestmark = pytest.mark.usefixtures("quick_field")


@pytest.fixture
async def two(valkey, serve_here):
    nodes = [await serve_here(valkey.url, clear_after=0.5, grace=600) for _ in range(2)]
    yield nodes
    for node in nodes:  # before Valkey goes
        await node.drop_guests()
        await node.stop()


async def test_a_drive_with_a_table_of_bots_and_a_player_on_both_nodes(two):
    boss = await Entrant.opening(two[0], "drive", rounds=3)
    players = [await Entrant.entering(two[n % 2], boss.code, f"P{n}") for n in range(8)]
    tab = await Entrant.entering(two[1], boss.code, like=players[0])
    await boss.tell("begin")
    await boss.tell("add_table")
    await asyncio.gather(*(player.play_through() for player in players))
    assert len((await boss.sees(phase="finished"))["tables"]) == 3
    for player in players:
        assert (player.all("left"), len(player.all("joined"))) == ([], 3)
        await player.until(lambda player=player: len(player.tricks) == 3)
        assert player.row["tricks"] == sum(player.tricks)
    await tab.sees(phase="finished", standings=players[0].tournament["standings"])

    tables = [t["table"] for r in (await boss.tell("score_cards"))["rounds"] for t in r["tables"]]
    for node in two:
        await node.drop_guests()

    async def all_gone():
        store = two[0].node.store
        return not any([await store.read(kinds.TOURNAMENT_TABLE, code) for code in tables])

    await eventually(all_gone)


async def test_a_hundred_at_midnight_get_one_daily_and_are_each_counted_once(two):
    crowd = [await Entrant.arrive(two[n % 2]) for n in range(100)]
    await asyncio.gather(*(one.take_part("daily") for one in crowd))
    assert len({(one.code, *one.snapshot["deal"]["hand"]) for one in crowd}) == 1
    tabs = [await Entrant.entering(two[1 - n % 2], "daily", like=crowd[n]) for n in range(6)]
    await asyncio.gather(*(one.play_through() for one in crowd[:6]))
    for one in (*crowd[:6], *tabs):
        seen = await one.sees(players=6, phase="finished")
        assert {sum(deal["field"]) for deal in seen["challenge"]["results"]} == {10}
    assert len({tuple(one.row["deals"]) for one in crowd[:6]}) == 1, "the same play, on any node"


async def test_a_result_stranded_at_its_table_is_found_though_its_player_never_returns(
    two, monkeypatch
):
    ala = await Entrant.opening(two[0], "challenge", deals=1)
    await ala.tell("leave")
    ola = await Entrant.entering(two[1], ala.code, "Ola")
    with monkeypatch.context() as patch:  # the node dies between the last card and the next step
        patch.setattr(ChallengeDirector, "deal_ended", lambda *_: asyncio.sleep(600))
        await ola.play()
        await ola.finished(1)
        await two[1].stop()

    async def found():
        (line,) = (await ala.tell("me"))["tournaments"]
        return line.get("finished") and line

    line = await eventually(found)
    assert (line["finished"], line["unseen"]) == (["Ola"], 1)


async def test_closing_it_on_one_node_shows_everybody_out_on_the_other(two):
    boss = await Entrant.opening(two[0], "drive")
    ala = await Entrant.entering(two[1], boss.code)
    await boss.tell("begin")
    await ala.until(lambda: ala.snapshot)
    await two[0].node.tournaments.close(boss.code)
    await ala.until(lambda: ala.all("left"))
    assert await ala.refusal("enter", tournament=boss.code, name="Ala") == "unknown_table"

    async def table_is_gone():  # the other node may have been making it just then
        return await two[0].node.store.read(kinds.TOURNAMENT_TABLE, ala.table) is None

    await eventually(table_is_gone)
