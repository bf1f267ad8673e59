"""The table in play, with each seat as the dealer, and with company that has long names."""

from tests.harness.deals import a_deal, a_suit_each

LONG = "W" * 40


async def walk(ala, server, check):
    for dealer in "NESW":
        host = await server.host(name="Ala", deals=[a_deal(4, dealer)])
        await ala.take_over(server, host)
        await ala.my_turn()
        await check(".dealer")
    await check("[data-hinted]", "hint")

    host = await server.host(name="Ala", deals=[a_suit_each()])
    await host.play_until(48)
    await ala.take_over(server, host)
    await check(".pile .card:nth-child(12)")
    await check(".beyond", "menu")
    await check("[data-action=leave]", "going")

    host = await server.host(name=LONG, deals=[a_deal(4, "W")], honours=False)
    await host.play_until(46)
    await host.do("configure", hints=True)
    await ala.take_over(server, host)
    await ala.my_turn()
    await (await server.join(ala, LONG, seat="E")).do("leave")
    friends = [await server.join(ala, name) for name in (LONG, "Bob", "Konstantyna Łęcka")]
    await friends[0].do("chat", text="A long line of chat " * 10)
    await check(".bubble")
    friends[1].drop()
    await check("[data-absent]")
    await check(".beyond", "menu")
    await check(".recall", "last-trick")
