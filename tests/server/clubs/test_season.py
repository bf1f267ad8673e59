import asyncio

from tests.server.clubs.evenings import evening, founded, joining, season, told
from whist_server import kinds


async def test_a_correction_reaches_the_season_that_the_evening_was_played_in(nodes):
    boss = await nodes[0].player()
    await boss.ask("open_club", "club", title="Tuesdays", name="Ala")
    club = await boss.ask("add_members", "club", names=["Ann", "Bob", "Cy", "Dot"])
    member = await nodes[1].player()
    await member.ask("join_club", "club", club=club["code"].lower(), name="Ewa")
    first, winners = await evening(boss, club, 9)
    await evening(boss, club, 7)
    rows = season(await told(member, lambda now: now["evenings"] == 2))
    assert {row for row in rows if row[0] in winners} == {(name, 2, 16) for name in winners}
    rows = season(await boss.ask("configure_club", "club", best=1))
    assert [total for _, _, total in rows] == [9, 9, 6, 6]

    await boss.ask("end_season", "club")
    await boss.ask("follow", "tournament", tournament=first)
    await boss.do("hall_result", round=1, number=1, tricks=[13])
    await nodes[0].node.tournaments.settling.finish(first)
    past = await member.ask("season", "season", number=1)
    assert [row["total"] for row in past["rows"]] == [13, 13, 6, 6]
    assert (await member.ask("season", "season"))["rows"] == []


async def test_members_who_press_at_once_meet_at_one_table_that_strangers_cannot_enter(nodes):
    ala, bob, stranger = await nodes[0].player(), await nodes[1].player(), await nodes[1].player()
    club = await ala.ask("open_club", "club", title="Family", name="Ala")
    await bob.ask("join_club", "club", club=club["code"], name="Bob")
    await asyncio.gather(ala.enter("go_to_club_table"), bob.enter("go_to_club_table"))
    assert ala.table == bob.table
    await told(ala, lambda now: [sorted(t["names"]) for t in now["tables"]] == [["Ala", "Bob"]])
    for way in ("join", "cut_in", "watch", "peek"):
        assert await stranger.refusal(way, table=ala.table, name="Cy") == "not_allowed/members_only"
    await bob.ask("invite", "invite", base="http://localhost/")
    await stranger.enter("join", table=ala.table, name="Cy")


async def test_a_weekly_meeting_is_a_calendar_file_in_the_clubs_zone(serve_here):
    server = await serve_here()
    server.wall = lambda: 1_806_500_000  # 31 March 2027, after the clocks went forward
    ala = await server.player()
    await ala.ask("open_club", "club", title="Wtorki, u Ali", name="Ala")
    meeting = {"start": "2027-01-05T19:30", "zone": "Europe/Warsaw", "weekly": True}
    club = await ala.ask("configure_club", "club", meeting=meeting)
    assert club["next_meeting"] == 1_807_032_600  # 6 April, 17:30 UTC
    text = (await ala.ask("club_calendar", "club_calendar", base="https://example.org/"))["text"]
    for line in ("SUMMARY:Wtorki\\, u Ali", "DTSTART;TZID=Europe/Warsaw:20270105T193000"):
        assert line in text.split("\r\n")
    assert (await ala.ask("me", "me"))["clubs"][0]["next_meeting"] == club["next_meeting"]


async def test_a_device_gets_the_scores_of_the_name_that_it_is_matched_to(nodes):
    boss, club = await founded(nodes[0], "Ann", "Bob", "Cy", "Dot")
    _, winners = await evening(boss, club, 9)
    phone = await joining(nodes[1], club, "Annie")
    assert await phone.refusal("match_member", member="m2", device=phone.id) == "not_host"
    assert await boss.refusal("match_member", member="m2", device="m3") == "not_allowed/bad_match"
    await boss.do("match_member", member="m2", device=phone.id)
    _, again = await evening(boss, club, 13, [phone.id, "m3", "m4", "m5"])
    now = await told(phone, lambda now: now["evenings"] == 2)
    due = (9 if "Ann" in winners else 4) + (13 if "Annie" in again else 0)
    assert ("Annie", 2, due) in season(now)
    assert [each["name"] for each in now["members"]] == ["Ala", "Bob", "Cy", "Dot", "Annie"]


async def test_an_ended_season_stays_as_it_was_last_seen(serve_here):
    server = await serve_here()
    boss, club = await founded(server, "Ann", "Bob", "Cy", "Dot")
    drive, _ = await evening(boss, club, 9)
    await told(boss, lambda now: now["evenings"] == 1)
    last = (await boss.ask("remove_member", "club", member="m2"))["season"]
    for _ in range(2):
        assert (await boss.ask("end_season", "club", number=1))["season_number"] == 2
    await boss.do("remove_member", member="m3")
    await boss.do("configure_club", best=3)
    await server.node.store.delete(kinds.TOURNAMENT, drive)
    past = await boss.ask("season", "season", number=1)
    assert (past["rows"], past["best"], len(last)) == (last, None, 3)
    assert await boss.refusal("season", number=3) == "not_allowed/no_such_season"


async def test_a_guest_plays_and_sees_nothing_of_the_club(serve_here):
    server = await serve_here()
    boss, club = await founded(server, "Ann", "Bob", "Cy", "Secret")
    order = {"format": "drive", "rounds": 1, "club": club["code"]}
    code = (await boss.ask("open_tournament", "tournament", **order))["code"]
    await boss.do("add_hall_players", members=["m2", "m3", "m4", "m4"])
    await boss.do("add_hall_players", names=["Visitor"])
    await boss.do("begin")
    guest = await server.player()
    await guest.do("follow", tournament=code)
    await boss.do("hall_result", round=1, number=1, tricks=[9])
    for kind in ("score_cards", "invite", "me", "my_data"):
        await guest.do(kind, base=server.http)
    assert [word for word in (club["code"], "Tuesdays", "Secret") if word in str(guest.log)] == []
    rows = season(await told(boss, lambda now: now["evenings"] == 1))
    assert sorted(name for name, _, _ in rows) == ["Ann", "Bob", "Cy"]


async def test_a_game_at_the_clubs_table_counts_for_each_member(nodes):
    boss, club = await founded(nodes[0])
    ola = await joining(nodes[1], club, "Ola")
    for each in (boss, ola):
        await each.enter("go_to_club_table", pace="instant", rules={"game": "tricks", "length": 1})
        await each.play(last_deal=1)
    await boss.do("start")
    await boss.finished(1)
    await boss.do("me")  # which waits until the deal has been passed on
    won = int(boss.all("score")[-1]["tricks"]["NS"] > 6)
    tallies = (await ola.ask("season", "season"))["tallies"]
    assert {(t["member"], t["played"], t["won"]) for t in tallies} == {
        ("m1", 1, won),
        ("m2", 1, won),
    }


async def test_a_season_refuses_its_hundred_and_first_evening(serve_here):
    boss, club = await founded(await serve_here(), "Ann", "Bob", "Cy", "Dot")
    for _ in range(100):
        await evening(boss, club, 7)
    assert season(await told(boss, lambda now: now["evenings"] == 100))[0][1] == 100
    order = {"format": "drive", "club": club["code"]}
    assert await boss.refusal("open_tournament", **order) == "not_allowed/season_full"
    await boss.do("end_season")
    await boss.do("open_tournament", **order)
