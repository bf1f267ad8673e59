"""The choice of seats, a deal's result and a rubber's, and the table's panels."""

from tests.harness.deals import a_deal, a_suit_each


async def walk(ala, server, check):
    deals = [a_suit_each(), a_deal(3, "S"), a_suit_each()]
    await ala.take_over(server, await server.host(name="Ala", wait=True, deals=deals))
    await (await server.join(ala, "W" * 40)).play()
    await check(".seat-map")
    await ala.press("start")
    for last in (False, True):
        await ala.rush()
        if not last:
            await ala.next_deal()
    await check(".honours")
    await ala.next_deal()
    await ala.rush()
    await check(".wreath")
    await check(".last-deal .honours", "last-deal")
    await check(".tiles", "menu")
    await check("dialog [data-total]", "sheet")
    await check("dialog .talk", "close", "menu", "chat")
    await check(".reach", "close", "menu", "invite")
    await check("[name=locked]", "close", "menu", "players")
    await check("[data-action=confirm]", "remove")
    await check("[name=large]", "cancel", "menu", "settings")
