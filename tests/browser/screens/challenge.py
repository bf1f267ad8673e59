"""The day's deals and a challenge with friends, from the tile to the result."""

from tests.browser.challenges import as_player, played_elsewhere
from tests.browser.visitor import PLAYABLE
from tests.harness.entrant import Entrant

LONG = "W" * 40


async def walk(ala, server, check):
    await ala.remember("prefs", {"pace": "instant"})
    await ala.open(server.http)
    await check(".how", "daily")
    await played_elsewhere(server, "daily", ala)
    await ala.page.reload()
    await check(".calendar")
    await check(".lines", "share-result")
    await check("[data-show=parted]", "close", "compare")
    await check("[name=name]", "close", "challenge")
    await check("[data-reach]", "make-link")

    friend = await Entrant.opening(server, "challenge", deals=1, name=LONG)
    await played_elsewhere(server, friend.code, name=LONG)
    await ala.open(f"{server.http}/c/{friend.code}")
    await check(".how")
    await check(PLAYABLE, "play-challenge")
    await (await Entrant.entering(server, friend.code, like=await as_player(ala))).play_through()
    await check("[data-action=see-result]")
    await check(".standings", "see-result")
    await ala.open("about:blank")
    await played_elsewhere(server, friend.code, name=LONG)
    await friend.tell("rematch")
    await ala.open(server.http)
    await check(".challenge-news")
    await check(".record .calendar", "record")
