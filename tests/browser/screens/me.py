"""Carry on, My record, My devices, and the door's question to one who may be coming back."""


async def walk(ala, server, check):
    await ala.open(server.http)
    found = await ala.page.wait_for_function("() => JSON.parse(localStorage['whist.key'] ?? 0)")
    mine = await server.player(await found.json_value())
    await mine.enter("create", name="Ala", pace="instant")
    friend = await server.join(mine, "W" * 40)
    for guest in (mine, friend):
        await guest.play(3)
    await mine.finished(3)
    await ala.open(server.http)
    await check("[data-action=carry-on]")
    await check("[data-show=luck]", "record")
    await check("[name=name]", "profile")
    await check(".reach", "close", "devices", "show-link")
    await mine.ask("new_key", "me")
    await check("[data-trouble]")
    host = await server.host()
    (await server.join(host, "W" * 40)).drop()
    await host.until(lambda: host.status("N") == "away")
    await ala.open(f"{server.http}/t/{host.table}")
    await check("[data-action=knock]")
