"""Setting a drive up, its desk, the hall's screen and the result."""

from tests.harness.entrant import Entrant

HALL = """
    Margaret Whitfield, Stanisław Żółkiewski, Dot, Harold Finch, Edna May, Cyril, Joan Pargeter,
    Bert Higgins, Łucja Wrona, Fred, Gwen Lloyd, Norman Bell, Peggy, Arthur Dunn, Rose, Walter Kay,
    Ivy Cole, Leonard, Mabel Hart, Tom, Vera Stone, Sidney, Olive Grant, Jan Kot
"""


async def walk(ala, server, check):
    await ala.open(server.http)
    await ala.press("run-drive")
    await check("[name=trumps]", "more")
    found = await ala.page.wait_for_function("() => JSON.parse(localStorage['whist.key'] ?? 0)")
    desk = await Entrant.connect(server.ws)
    await desk.tell("hello", key=await found.json_value())
    title = "St Mary’s Harvest Whist Drive"
    await desk.tell("open_tournament", format="drive", title=title, rounds=2, pace="instant")
    names = [*(name.strip() for name in HALL.split(",")), "W" * 40]
    await desk.tell("add_hall_players", names=names)
    friend = await Entrant.entering(server, desk.code, "Zbyszek")
    address = f"{server.http}/d/{desk.code}"

    async def on_the_wall(landmark):
        await ala.open(f"{address}?view=hall")
        await check(landmark)
        await ala.open(address)

    async def results(number, tables):
        await desk.sees(round=number)
        for table in tables:
            await desk.tell("hall_result", round=number, number=table, tricks=[2 * table - number])

    await on_the_wall(".arrivals")
    await check("[data-show=hall]")
    await ala.press("paste-list")
    await ala.find("textarea").fill(f"Guests:\nDot\nAnn and Bob Lee\n{'M' * 40}")
    await ala.press("read-list")
    await check(".ticking [name=row]", "edit")
    await check("[name=partner]", "close", "player")
    await desk.tell("begin")
    await friend.play(1)
    await results(1, range(1, 7))
    await friend.send("ready")
    await results(2, range(1, 4))
    await desk.tell("hall_result", round=1, number=1, tricks=[7])
    await desk.tell("clear_result", round=1, number=2)
    await desk.tell("remove_entrant", entrant="p20")
    asker = await Entrant.arrive(server)
    await asker.tell("enter", tournament=desk.code, name="Dot", same_as="p25")
    await on_the_wall(".wall-tables")
    await check("[data-show=corrections]")
    await check(".keypad", "tricks")
    await check(".desk-lines [data-state]", "close", "acts")
    await desk.tell("hall_result", round=1, number=2, tricks=[7])
    await friend.play()
    await results(2, range(4, 7))
    await on_the_wall(".wall .prizes")
    await check(".all-cards .score-card")
    desk.drop()
