import asyncio

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.harness.deals import a_deal
from tests.server.workers.jobs import after
from whist_server.config import Rate

NOT_KEPT = "not_allowed/deal_not_kept"


async def test_a_review_opens_a_finished_deal_with_the_bots_reasons(serve_here):
    server, deal = await serve_here(), a_deal()
    host = await server.host(deals=[deal], level="easy", honours=False)
    await host.play(1)
    await host.finished(1)
    review = await (await server.watch(host)).ask("review", "review", deal=1)
    assert {key: review[key] for key in deal} == deal
    assert [play["card"] for play in review["played"]] == host.played
    assert review["winners"] == [trick["seat"] for trick in host.all("trick_won")]
    assert [r is None for r in review["reasons"]] == [p["seat"] == "S" for p in review["played"]]
    assert not host.all("review")

    again = await (await serve_here()).host(deal_code=review["deal_codes"]["N"], pace="slow")
    snapshot = again.snapshot
    assert (again.seat, snapshot["deal"]["hand"]) == ("N", deal["hands"]["N"])
    assert (snapshot["settings"]["level"], snapshot["settings"]["honours"]) == ("easy", False)
    assert snapshot["deal"]["preset"]


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 2), st.integers(0, 48))
async def test_nothing_is_thost_of_a_deal_in_play(serve_here, finished, cards):
    server = await serve_here()
    host = await server.host(deals=[a_deal(seed) for seed in range(4)])
    if finished:
        await host.play(finished)
        await host.finished(finished)
        await host.do("ready")
    await host.play_until(cards)
    for asker in (host, await server.watch(host)):
        for number in (0, finished + 1, finished + 2):
            assert await asker.refusal("review", deal=number) == NOT_KEPT
            assert await asker.refusal("analyse", deal=number, seat="S") == NOT_KEPT
            assert await asker.refusal("export", deals=[1, number]) == NOT_KEPT
        for number in range(1, finished + 1):
            review = await asker.ask("review", "review", deal=number)
            assert review["hands"] == a_deal(number - 1)["hands"]
    await server.drop_guests()
    await server.stop()


async def test_the_same_play_at_a_preset_deal_gets_the_same_answers(serve_here):
    server, plays = await serve_here(), []
    for _ in range(2):
        host = await server.host(deals=[a_deal()], level="easy")
        await host.play(1)
        await host.finished(1)
        plays.append(host.played)
    assert plays[0] == plays[1]


async def test_an_analysis_comes_later_holds_up_no_move_and_is_rate_limited(serve_here):
    server = await serve_here(rate_limits=True, analyses=Rate(1, 0))
    host = await server.host(deals=[a_deal()])
    await host.play(1)
    await host.finished(1)
    await host.send("analyse", deal=1, seat="S")
    await host.do("chat", text="meanwhile")
    assert not host.all("analysis")
    assert await host.refusal("analyse", deal=1, seat="N") == "rate_limited"
    (analysis,) = await host.until(lambda: host.all("analysis"))
    assert analysis["expected"][-1] == host.all("score")[0]["tricks"]["NS"]
    assert all(host.played[v["index"]] == v["card"] for v in analysis["verdicts"])
    assert analysis["verdicts"]


async def test_several_deals_are_exported_together(serve_here):
    host = await (await serve_here()).host()
    await host.play(2)
    await host.finished(2)
    text = (await host.ask("export", "pbn", deals=[1, 2]))["text"]
    assert [line for line in text.splitlines() if "[Board" in line] == [
        '[Board "1"]',
        '[Board "2"]',
    ]


async def test_a_club_that_asks_for_analyses_together_is_queued_and_not_refused(serve_here):
    server = await serve_here(rate_limits=True)
    club = [player for _ in range(10) for player in (await server.four()).values()]
    for player in club:
        await player.play(1)
    await asyncio.gather(*(player.finished(1) for player in club))
    asked = (player.refusal("analyse", deal=1, seat=player.seat) for player in club)
    assert await asyncio.gather(*asked) == [None] * 40
    await club[0].until(lambda: club[0].all("analysis"))


async def test_questions_wait_in_sight_and_are_dropped_when_the_asker_goes(
    serve_here, monkeypatch, tmp_path
):
    monkeypatch.setattr("whist_server.workers.processes.cores", lambda: 1)
    server = await serve_here()
    analyst, gate = server.node.analyst, tmp_path / "gate"
    busy = asyncio.create_task(analyst.answer(after, str(gate)))
    host = await server.host()
    await host.play(1)
    await host.finished(1)
    leaver, dropper, stayer = watchers = [await server.guest() for _ in range(3)]
    for watcher, seat in zip(watchers, "NEW", strict=True):
        await watcher.enter("watch", table=host.table)
        await watcher.do("analyse", deal=1, seat=seat)
    await host.do("analyse", deal=1, seat="S")
    await stayer.until(lambda: stayer.all("queued"))
    thost = {"type": "queued", "question": "analyse", "deal": 1, "place": 3, "seat": "W"}
    assert stayer.all("queued") == [thost | {"id": None}]

    await leaver.do("leave")
    dropper.drop()
    await stayer.until(lambda: stayer.all("queued")[-1]["place"] == 1)
    gate.touch()
    await busy
    for asker in stayer, host:
        await asker.until(lambda asker=asker: asker.all("analysis"))
    assert len(analyst._answered) == 3
    assert not leaver.all("analysis")
