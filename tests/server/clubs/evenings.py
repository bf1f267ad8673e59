"""What the tests of clubs do again and again."""


async def told(guest, holds):
    """The club as soon as it is so."""
    return await guest.until(lambda: holds(club := guest.all("club")[-1]) and club)


def season(club):
    names = {member["id"]: member["name"] for member in club["members"]}
    return [(names[row["member"]], row["evenings"], row["total"]) for row in club["season"]]


async def founded(server, *hall):
    boss = await server.player()
    club = await boss.ask("open_club", "club", title="Tuesdays", name="Ala")
    return boss, await boss.ask("add_members", "club", names=hall) if hall else club


async def joining(server, club, name):
    member = await server.player()
    member.id = (await member.ask("join_club", "club", club=club["code"], name=name))["you"]
    return member


async def evening(boss, club, tricks, members=("m2", "m3", "m4", "m5")):
    """One round of one table. Returns the drive, and the names of North and South."""
    order = {"format": "drive", "rounds": 1, "club": club["code"]}
    await boss.ask("open_tournament", "tournament", **order)
    await boss.do("add_hall_players", members=members)
    await boss.do("begin")
    await boss.do("hall_result", round=1, number=1, tricks=[tricks])
    drive = boss.all("tournament")[-1]
    names = {row["id"]: row["name"] for row in drive["standings"]}
    return drive["code"], {names[drive["tables"][0]["seats"][seat]] for seat in "NS"}
