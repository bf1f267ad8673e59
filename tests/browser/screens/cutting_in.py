"""The door of a full table, and waiting there with two others."""

from tests.harness.deals import a_suit_each


async def walk(ala, server, check):
    host = await server.host(name="Ala", wait=True, deals=[a_suit_each()])
    four = [host, *[await server.join(host, name) for name in ("Ola", "Jan", "Iza")]]
    for name in ("W" * 40, "Stanisław"):
        await (await server.guest()).enter("cut_in", table=host.table, name=name)
    await host.do("start")
    await ala.open(f"{server.http}/t/{host.table}")
    await check("[data-action=join]")
    await check("p.my-turn", "join")
    for each in four:
        await each.play(last_deal=1)
    await check(".interval [data-show=my-turn]")
    await check(".club-list", "menu", "players")
