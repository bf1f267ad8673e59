"""Who may see and do what: as a stranger, as a member, and as one who was removed."""

import pytest

from tests.server.clubs.evenings import evening, founded, joining, told
from whist_server import kinds
from whist_server.clubs.state import Entry

ORGANISERS_COMMANDS = {
    "add_members": {"names": ["Eve"]},
    "configure_club": {"best": 1},
    "change_link": {},
    "admit_member": {"member": "m2"},
    "remove_member": {"member": "m1"},
    "change_member": {"member": "m2", "organiser": True},
    "match_member": {"member": "m2", "device": "m1"},
    "end_season": {},
    "take_over_drive": {"tournament": "X"},
}
MEMBERS_COMMANDS = ("season", "club_invite", "club_calendar", "go_to_club_table")


def organisers(club):
    return [each["name"] for each in club["members"] if each["organiser"]]


async def test_each_is_refused_what_is_not_theirs(nodes):
    boss, club = await founded(nodes[0], "Secret")
    member, removed = [await joining(nodes[1], club, name) for name in ("Ola", "Eve")]
    await boss.do("remove_member", member=removed.id)
    await boss.do("configure_club", approval=True)
    await removed.until(lambda: removed.all("club_left"))
    stranger, asking = await nodes[1].player(), await joining(nodes[1], club, "Iza")
    commands = ORGANISERS_COMMANDS | {"open_tournament": {"format": "drive", "club": club["code"]}}
    for who in (stranger, asking, member, removed):
        assert {await who.refusal(kind, **fields) for kind, fields in commands.items()} == {
            "not_host"
        }
    for who, why in ((stranger, "no_club"), (asking, "members_only"), (removed, "no_club")):
        refusals = {await who.refusal(kind, base="http://localhost/") for kind in MEMBERS_COMMANDS}
        assert refusals == {f"not_allowed/{why}"}
        assert (await who.ask("me", "me"))["clubs"] == []
    assert (await stranger.ask("peek_club", "club_door", club=club["code"]))["title"] == "Tuesdays"
    assert "Secret" not in str(stranger.log + asking.log)
    assert await removed.refusal("join_club", club=club["code"], name="X") == "not_allowed/removed"
    assert await stranger.refusal("join_club", club="A" * 12, name="X") == "unknown_table"
    seen = await member.ask("join_club", "club", club=club["code"], name="Another")
    assert [each["name"] for each in seen["members"]] == ["Ala", "Secret", "Ola"]
    assert (seen["asking"], seen["removed"]) == ([], [])
    await boss.do("admit_member", member="m5")
    assert (await told(asking, lambda now: now["you"]))["you"] == "m5"
    await told(member, lambda now: "m5" in now["newcomers"])


async def test_a_changed_link_is_void_for_newcomers_only(nodes):
    boss, old = await founded(nodes[0])
    member, stranger = await joining(nodes[1], old, "Ola"), await nodes[1].player()
    new = await boss.ask("change_link", "club")
    for kind in ("peek_club", "join_club"):
        assert await stranger.refusal(kind, club=old["code"], name="Eve") == "unknown_table"
    assert (await member.ask("me", "me"))["clubs"][0]["code"] == new["code"] != old["code"]
    await member.do("join_club", club=old["code"], name="Ola")
    await stranger.do("join_club", club=new["code"], name="Eve")
    await member.do("leave_club")
    assert await member.refusal("join_club", club=old["code"], name="Ola") == "unknown_table"


@pytest.mark.parametrize("how", ["leave_club", "erase", "expires"])
async def test_the_longest_standing_member_with_a_device_inherits(serve_here, how):
    server = await serve_here()
    boss, club = await founded(server, "Typed")
    _, second = [await joining(server, club, name) for name in ("Ola", "Iza")]
    assert (
        await boss.refusal("change_member", member="m1", organiser=False)
        == "not_allowed/last_organiser"
    )
    assert (
        await boss.refusal("change_member", member="m2", organiser=True) == "not_allowed/no_device"
    )
    if how == "expires":
        await server.node.store.delete(kinds.PLAYER, (await boss.ask("me", "me"))["key"][:16])
    else:
        await boss.do(how)
    assert organisers(await second.ask("join_club", "club", club=club["code"], name="Iza")) == [
        "Ola"
    ]


@pytest.mark.parametrize("listed", [True, False])
async def test_one_who_is_removed_loses_their_seat_and_their_drives(nodes, listed):
    boss, club = await founded(nodes[0], "Ann", "Bob", "Cy", "Dot")
    eve = await joining(nodes[1], club, "Eve")
    await boss.do("change_member", member=eve.id, organiser=True)
    drive, _ = await evening(eve, club, 9)
    await eve.do("leave")
    await eve.enter("go_to_club_table")
    if not listed:  # as when it has stood empty for an hour, and another has been opened
        await nodes[0].node.clubs.logs[club["code"]].ask(lambda _: Entry(tables={}))
    await boss.do("remove_member", member=eve.id)
    await eve.until(lambda: eve.all("left"))
    for way in ("resume", "join", "cut_in", "watch", "peek"):
        refusal = await eve.refusal(way, table=eve.table, token=eve.token, name="Eve")
        assert refusal == ("bad_token" if way == "resume" else "not_allowed/removed")
    await eve.do("follow", tournament=drive)
    assert await eve.refusal("hall_result", round=1, number=1, tricks=[13]) == "not_host"
    assert (await boss.ask("follow", "tournament", tournament=drive))["organising"]


async def test_the_others_find_a_member_who_has_gone_back_to_an_old_table(serve_here):
    server = await serve_here()
    boss, club = await founded(server)
    await boss.enter("go_to_club_table")
    await server.node.clubs.logs[club["code"]].ask(lambda _: Entry(tables={}))
    await server.resume(boss)
    assert (
        await (await joining(server, club, "Ola")).enter("go_to_club_table")
    ).table == boss.table


async def test_erasing_reaches_the_club_and_the_halls_entries(nodes):
    boss, club = await founded(nodes[0], "Zenobia", "Bob", "Cy", "Dot")
    drive, _ = await evening(boss, club, 9)
    phone = await joining(nodes[1], club, "Zenobia K")
    await told(boss, lambda now: now["evenings"] == 1)
    await boss.do("match_member", member="m2", device=phone.id)
    await boss.do("end_season")
    before = await boss.ask("season", "season", number=1)
    await phone.do("erase")
    now = await told(boss, lambda now: len(now["members"]) == 4)
    await boss.do("follow", tournament=drive)
    sheet, past = (
        await boss.ask("score_cards", "score_cards"),
        await boss.ask("season", "season", number=1),
    )
    assert "Zenobia" not in str([now, sheet, past])
    assert sorted(map(str, past["rows"])) == sorted(map(str, before["rows"]))


async def test_a_club_holds_five_hundred(serve_here):
    server = await serve_here()
    boss, club = await founded(server, *(f"Player {n}" for n in range(498)))
    assert await boss.refusal("add_members", names=["One", "Two"]) == "table_full/club_full"
    await joining(server, club, "The last")
    late = await server.player()
    assert await late.refusal("join_club", club=club["code"], name="X") == "table_full/club_full"
    await boss.do("remove_member", member="m2")
    assert len((await late.ask("join_club", "club", club=club["code"], name="X"))["members"]) == 500


async def test_a_links_preview_gives_nothing_away(serve_here):
    server = await serve_here()
    _, club = await founded(server)
    real, made_up = [await server.request(f"/club/{code}") for code in (club["code"], "A" * 12)]
    assert b"You are invited to a whist club" in real.body
    assert real.body == made_up.body


async def test_a_clubs_link_works_on_a_server_whose_own_path_is_club(serve):
    server = await serve("--public-url", "https://example.org/club")
    for path in ("/club/" + "A" * 12, "/club/club/" + "A" * 12):
        assert b"You are invited to a whist club" in (await server.request(path)).body
