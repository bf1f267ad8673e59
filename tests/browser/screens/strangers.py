"""Open tables on the home page, offering a table, and muting."""

LONG = "W" * 40


async def walk(ala, server, check):
    host = await server.host(name="Ala", wait=True, listed=True)
    eve = await server.join(host, LONG)
    await eve.do("chat", text="Hello")
    await ala.open(server.http)
    await check(".open-tables", "people")
    await ala.take_over(server, host)
    await check(".reach", "invite")
    await ala.press("close")
    await ala.resize({"viewport": {"width": 360, "height": 640}})
    await check("[data-action=mute]", "chat", "mute")
    await eve.do("leave")
    await (await server.resume(host)).do("configure", listed=False)
