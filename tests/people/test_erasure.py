"""Erasing one's data, and voiding one's key."""

import json

import pytest

from tests.harness.entrant import Entrant
from tests.harness.waiting import eventually
from whist_protocol.shapes import ERASED_NAME


async def signed_out(guest):
    return (await guest.until(lambda: guest.all("signed_out"), "signed_out"))[0]["reason"]


@pytest.mark.parametrize("where", ["daily", "challenge", "drive"])
async def test_erasing_ends_a_seat_in_a_tournament_on_another_device(start, where):
    here, there = await start(grace=600)
    host = where != "daily" and await Entrant.opening(here, where, rounds=1, deals=2)
    playing = await Entrant.entering(there, host.code if host else "daily", "Zenobia")
    if where == "drive":
        await host.tell("begin")
    await playing.until(lambda: playing.legal, "her turn")

    await (await Entrant.arrive(here, like=playing)).tell("erase")
    assert await signed_out(playing) == "erased"
    assert await playing.refusal("play", card=playing.legal[0]) == "not_seated"
    thief = await here.guest()
    refusal = await thief.refusal("resume", table=playing.table, token=playing.token)
    assert refusal in ("bad_token", "unknown_table")
    if where == "drive":  # nobody waits for her, though the grace period is ten minutes
        assert "Zenobia" not in json.dumps(await host.sees(phase="finished"))


async def test_a_neutral_word_takes_the_erased_name_at_the_table_and_in_others_records(start):
    here, there = await start()
    friend = await (await here.player()).enter("create", name="Ola", pace="instant", wait=True)
    gone = await (await there.player()).enter("join", table=friend.table, name="Zenobia")
    await gone.do("chat", text="Zenobia speaking")
    await friend.do("start")
    for each in (friend, gone):
        await each.play(1)
    await gone.finished(1)

    await gone.do("erase")
    snapshot = (await here.watch(friend)).snapshot
    assert snapshot["sheet"][0]["players"]["N"]["name"] == ERASED_NAME
    assert "Zenobia" not in json.dumps([snapshot, await friend.ask("review", "review", deal=1)])

    async def is_neutral():
        recent = (await friend.ask("record", "record"))["recent"]
        return recent and recent[0]["names"]["N"] == ERASED_NAME

    await eventually(is_neutral, "the friend's record to change")
    assert "Zenobia" not in (await friend.ask("my_data", "my_data"))["text"]


async def test_a_neutral_word_takes_the_erased_name_in_a_challenges_standings(start):
    here, there = await start()
    host = await Entrant.opening(here, "challenge", deals=1)
    gone = await Entrant.entering(there, host.code, "Zenobia")
    await gone.play_through()
    await (await host.take_part(host.code, "Ola")).play_through()
    assert "Zenobia" in json.dumps(host.tournament)

    await gone.tell("erase")
    await host.until(lambda: "Zenobia" not in json.dumps(host.tournament), "the name to go")

    async def has_gone():
        return "Zenobia" not in json.dumps(await host.tell("me"))

    await eventually(has_gone, "the name to leave the friend's record")


@pytest.mark.parametrize(("command", "why"), [("erase", "erased"), ("new_key", "new_key")])
async def test_the_other_device_is_told_what_happened_and_can_erase_nothing(start, command, why):
    here, there = await start()
    this = await here.player()
    other = await there.player(this.key)
    await this.do(command)

    assert await signed_out(other) == why
    for _ in range(2):
        refusal = await other.ask("erase", "erased")
        assert (refusal.get("reason"), refusal.get("detail")) == ("unknown_key", why)
    refusal = await (await there.guest()).ask("hello", "me", key=this.key)
    assert (refusal.get("reason"), refusal.get("detail")) == ("unknown_key", why)
    if command == "new_key":
        await there.player(this.all("me")[-1]["key"])


async def test_an_erased_guests_name_does_not_stay_on_the_seat_that_they_were_let_in_to(start):
    here, there = await start()
    owner = await (await here.player()).enter("create", name="Ala")
    watcher = await there.watch(owner)
    owner.drop()
    await watcher.until(lambda: watcher.status("S") == "away", "her absence")
    guest = await (await there.player()).enter("knock", table=owner.table, seat="S")
    await guest.do("rename", name="Zenobia")
    await guest.do("erase")

    assert "Zenobia" not in json.dumps((await here.resume(owner)).snapshot)
