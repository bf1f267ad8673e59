"""A club's door, its page and an organiser's panels."""

from tests.server.clubs.evenings import evening, founded, joining

LONG = "W" * 40


async def walk(ala, server, check):
    boss, club = await founded(server, "Margaret Whitfield", "Stanisław Żółkiewski", "Dot", LONG)
    meeting = {"start": "2027-01-05T19:30", "zone": "America/Argentina/Ushuaia", "weekly": True}
    await boss.do("configure_club", title="St Mary’s Tuesday Whist Club", meeting=meeting, best=2)
    await evening(boss, club, 9)
    await boss.do("leave")
    await boss.enter("go_to_club_table")
    await ala.open(server.http)
    await check("[data-action=open-club]", "new-club")
    await ala.open(f"{server.http}/club/{club['code']}")
    await check("[data-action=join-club]")
    await ala.find("input[name=name]").fill("Aleksandra")
    await ala.press("join-club")
    await ala.find("main.club").wait_for()
    await boss.do("change_member", member="m6", organiser=True)
    await joining(server, club, LONG)
    await boss.do("configure_club", approval=True)
    await joining(server, club, "Zbyszek")
    await ala.find("[data-action=admit]").wait_for()
    await check("[data-show=season]", "evenings")
    await check("[name=zone]", "set-meeting")
    await check("[name=match]", "close", "member")
    await check("[name=best]", "close", "club-settings")
    await ala.press("close")
    await check(".ticking", "run-drive", "save-drive", "roster")
    await ala.open(server.http)
    await check("[data-action=my-club]")
