"""Practice: a position, its verdict, and the play so far."""


async def walk(ala, server, check):
    await ala.open(f"{server.http}/learn/practice?pace=instant&topic=trumps")
    await ala.my_turn()
    await check(".slip[data-stage=choose]")
    await ala.play()
    await check("[data-action=play-on]")
