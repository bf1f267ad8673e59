"""A long hint, why partner played that, par, and a review with its analysis."""

from tests.harness.deals import a_deal


async def walk(ala, server, check):
    host = await server.host(name="W" * 40, deals=[a_deal(1, "W"), a_deal(2)])
    await host.play(1, lambda guest: max(guest.legal))
    await host.finished(1)
    await host.do("ready")
    await host.play_until(44)
    await ala.take_over(server, host)
    await check("[data-hinted]", "hint")
    await check(".meaning", "menu", "why")
    await ala.press("close")
    await ala.rush()
    await check("[data-show=par]")
    await check(".analysis .par", "review", "previous-deal")
    await check(".plot", "farForward", "farForward", "analyse")
