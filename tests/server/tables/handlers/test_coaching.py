"""`why` and `par` over the socket, and par in a player's record."""

import asyncio

from tests.harness.deals import a_deal
from tests.harness.tabletop import cards_named


async def test_why_names_only_cards_played_and_marks_the_deal_as_assisted(serve_here):
    server = await serve_here()
    host = await server.host(deals=[a_deal(), a_deal(2)])
    await host.until(lambda: host.legal)
    assert await host.refusal("why") == "not_allowed/not_partners_card"
    await host.play_until(8)
    norths = [at for at, play in enumerate(host.all("card_played")) if play["seat"] == "N"]
    last, first = await host.ask("why", "why"), await host.ask("why", "why", index=norths[0])
    assert (first["index"], last["index"]) == (norths[0], norths[-1])
    assert last["card"] == host.played[norths[-1]]
    assert cards_named(first) <= set(host.played[: norths[0] + 1])
    assert await host.refusal("why", index=0) == "not_allowed/not_partners_card"
    assert await (await server.watch(host)).refusal("why") == "not_seated"
    await host.play(2)
    await host.finished(2)
    assert [score.get("assisted", False) for score in host.all("score")] == [True, False]
    assert await host.refusal("why") == "not_allowed/not_partners_card"


async def test_why_against_people_needs_the_hosts_leave(serve_here):
    server = await serve_here()
    host = await server.host(deals=[a_deal(dealer="W")])
    await host.until(lambda: host.legal)
    await server.join(host, seat="W")
    assert await host.refusal("why") == "not_allowed/hints_off"


async def test_par_depends_on_the_cards_alone(serve_here):
    found = []
    for level, seat in (("easy", "S"), ("normal", "E")):
        server = await serve_here()
        host = await server.host(deals=[a_deal(), a_deal(2)], level=level, seat=seat)
        await host.until(lambda host=host: host.legal)
        assert await host.refusal("par", deal=1) == "not_allowed/deal_not_kept"
        await host.play(2)
        await host.finished(2)
        watcher = await server.watch(host)
        found.append([(await watcher.ask("par", "par", deal=n))["tricks"] for n in (1, 2)])
    assert found[0] == found[1]
    assert found[0][0] != found[0][1]
    assert [round(sum(tricks.values()), 6) for tricks in found[0]] == [13, 13]


async def test_a_records_deal_gets_its_par_and_can_be_studied_at_no_table(serve_here):
    server = await serve_here()
    ala = await server.guest()
    assert await ala.refusal("review", deal=1, record=True) == "not_allowed/no_hello"
    await ala.ask("hello", "me")
    await ala.enter("create", name="Ala", pace="instant", seat="E")
    await ala.play(1)
    await ala.finished(1)
    at_table = await ala.ask("par", "par", deal=1)
    await ala.do("leave")
    async with asyncio.timeout(60):
        while not (record := await ala.ask("record", "record"))["over_par"]:
            await asyncio.sleep(0.05)
    assert record["recent"][0]["par"] == at_table["tricks"]["EW"]
    assert (await ala.ask("par", "par", deal=1, record=True))["tricks"] == at_table["tricks"]
    review = await ala.ask("review", "review", deal=1, record=True)
    assert [play["card"] for play in review["played"]] == [
        e["card"] for e in ala.all("card_played")
    ]
    assert (await ala.ask("analyse", "analysis", deal=1, seat="E", record=True))["verdicts"]
    assert "[Deal " in (await ala.ask("export", "pbn", deals=[1], record=True))["text"]
    assert await ala.refusal("review", deal=2, record=True) == "not_allowed/deal_not_kept"
