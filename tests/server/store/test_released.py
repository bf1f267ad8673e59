"""What a release stored opens in every later one. The samples are never remade, only added to."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.harness.deals import a_deal
from tests.harness.entrant import Entrant
from tests.harness.field import quick_field_fixture  # noqa: F401
from tests.harness.valkey import valkey_fixture  # noqa: F401
from whist_server.challenges import daily
from whist_server.study import deal_code

SAMPLES = Path(__file__).parent / "released"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text("utf-8"))


def as_far_as(released, now):
    """`now` without the fields that were added after the release."""
    if isinstance(released, dict) and "reasons" in released:
        # A maxim's reason, with its facts, is corrected where today's maxims don't bear it out.
        for then, reason in zip(released["reasons"], now["reasons"], strict=True):
            assert reason == then if then in (None, "random", "only_card") else reason
        for seat, code in released["deal_codes"].items():  # version 1 is read, but not written
            assert deal_code.decode(code) == deal_code.decode(now["deal_codes"][seat])
        now = now | {name: released.get(name) for name in ("reasons", "facts", "deal_codes")}
    if isinstance(released, dict) and "margin" in released:
        # It is not stored, but follows from how far tricks stray from today's par.
        assert now["margin"] == pytest.approx(released["margin"], rel=0.2)
        now = now | {"margin": released["margin"]}
    if isinstance(released, dict):
        return {key: as_far_as(value, now[key]) for key, value in released.items()}
    if isinstance(released, list):
        return [as_far_as(*pair) for pair in zip(released, now, strict=True)]
    return now


async def into_valkey(valkey, commands):
    for command in commands:
        await valkey.ask(*command)
    return valkey.url


async def test_format_1_on_sqlite_opens_whole_and_plays_on(serve_here, tmp_path):
    store = shutil.copy(SAMPLES / "format-1.sqlite", tmp_path)
    server, hosts = await serve_here(store), []
    for known in sample("format-1.sqlite"):
        host = await server.resume(SimpleNamespace(**known))
        assert as_far_as(known["snapshot"], host.snapshot) == known["snapshot"]
        for review in known["reviews"]:
            again = await host.ask("review", "review", deal=review["number"])
            assert as_far_as(review, again) == review
        hosts.append(host)

    mid_deal, waiting = hosts
    await waiting.do("start")
    await mid_deal.play(4)
    await mid_deal.finished(4)
    assert mid_deal.all("deal")[0]["hand"] == a_deal(2, "N")["hands"][mid_deal.seat]


async def test_somebody_of_format_1_is_erased_with_their_chat(serve_here, tmp_path):
    server = await serve_here(shutil.copy(SAMPLES / "format-1.sqlite", tmp_path))
    host = await server.resume(SimpleNamespace(**sample("format-1.sqlite")[0]))
    assert "Dzień dobry" in str(host.snapshot)
    await server.node.tables.ordinary.erase(host.table, None, host.snapshot["people"]["W"]["id"])
    seen = str((await server.watch(host)).snapshot)
    assert ("Dzień dobry" in seen, "Bob" in seen) == (False, False)


async def test_format_1_on_valkey_opens_whole_and_plays_on(valkey, serve_here):
    known = SimpleNamespace(**sample("format-1.valkey"))
    player = await (await serve_here(await into_valkey(valkey, known.commands))).resume(known)
    assert (player.number, player.played) == (2, known.second_deal.split())
    review = await player.ask("review", "review", deal=1)
    assert [play["card"] for play in review["played"]] == known.first_deal.split()
    await player.play(2)
    await player.finished(2)


@pytest.mark.usefixtures("quick_field")
@pytest.mark.parametrize("kind", ["sqlite", "valkey"])
@pytest.mark.parametrize("name", ["format-2", "format-3"])
async def test_a_later_format_opens_whole_and_plays_on(
    name, kind, valkey, serve_here, tmp_path, monkeypatch
):
    """A record, a table in mid-trick, a daily, a challenge, a drive in play, and later a club."""
    known = SimpleNamespace(**sample(f"{name}.{kind}"))
    monkeypatch.setattr(daily, "today", lambda *_: known.day)
    if kind == "valkey":
        server = await serve_here(await into_valkey(valkey, known.commands))
    else:
        server = await serve_here(shutil.copy(SAMPLES / f"{name}.sqlite", tmp_path))

    async def player():
        return await Entrant.arrive(server, like=known)

    for visit in known.visits:
        guest = await player()
        for step in visit:
            answer = await guest.ask(step["send"], step["answer"]["type"], **step["with"])
            assert as_far_as(step["answer"], answer) == step["answer"]

    at_table = await (await player()).enter("join", table=known.table, name="Ala")
    await at_table.play(at_table.number)
    await at_table.finished(at_table.number)
    at_drive = await (await player()).take_part(known.drive)
    await at_drive.tell("hall_result", round=2, number=1, tricks=[5])
    await at_drive.play_through()
    await at_drive.tell("leave")
    assert (await at_drive.tell("me"))["deals"] == known.deals + 2
