"""The home page, the rules and an invite's page."""


async def walk(ala, server, check):
    await ala.open(f"{server.http}/t/NOSUCHTABLE")
    await check(".notice")
    await check("[data-action=people]", "home")
    await check(".door-lines", "people")
    await check("[data-action=named]", "play-friends")
    await check(".door-lines", "close", "learning")
    await check(".rules", "rules")
    host = await server.host(name="W" * 40, wait=True)
    await ala.open(f"{server.http}/t/{host.table}")
    await check("[data-action=join]")
    await check("[data-action=knock]", "have-seat")
    await check("[data-action=cancel]", "knock")
