import asyncio

from tests.harness.entrant import Entrant
from tests.harness.waiting import eventually
from whist_server import kinds
from whist_server.store.interface import StoreOptions


async def a_drive(server, online, hall="", **fields):
    boss = await Entrant.opening(server, "drive", **fields)
    players = [await Entrant.entering(server, boss.code, name) for name in online]
    if hall:
        await boss.tell("add_hall_players", names=list(hall))
    await boss.tell("begin")
    for player in players:
        await player.until(lambda player=player: player.snapshot)
    return boss, *players


async def test_players_are_taken_from_table_to_table_and_their_tricks_add_up(serve_here):
    server = await serve_here(clear_after=0)
    boss, *players = await a_drive(server, "ABCDE", rounds=3, deals=2)
    await asyncio.gather(*(player.play_through() for player in players))

    for player in players:
        assert (len(player.tricks), player.row["tricks"]) == (6, sum(player.tricks))
        assert [event["trump"] for event in player.all("trumps")] == ["D", "C", "D"]
        assert [s["deal"]["trump"] for s in player.all("snapshot")] == ["H", "S", "H"]
        assert player.all("left") == player.all("error") == player.all("seat") == []
        for index, message in enumerate(player.log):
            if message["type"] == "joined":
                told = [m for m in player.log[:index] if m["type"] == "tournament"][-1]
                (table,) = (t for t in told["tables"] if t["table"] == message["table"])
                assert table["seats"][message["seat"]] == told["you"]

    row, store = players[0].row, server.node.store
    await server.drop_guests()
    await eventually(lambda: not server.node.tournaments.logs.awake)
    assert (store.count(kinds.TOURNAMENT_TABLE), server.node.tables.ordinary.awake) == (0, {})
    me = (await Entrant.arrive(server, like=players[0])).all("me")[0]
    (line,) = me["tournaments"]
    assert (me["deals"], me["tables"]) == (6, [])
    assert (line["code"], line["tricks"], line["place"]) == (boss.code, row["tricks"], row["place"])


async def test_the_round_waits_for_the_hall_and_for_the_end_of_tea(serve_here):
    boss, ala = await a_drive(await serve_here(), "X", "ABCD", rounds=2)
    await ala.play()
    await boss.until(
        lambda: any(p["tables"][0]["ready"] for p in boss.all("progress") if p["tables"])
    )
    assert boss.tournament["drive"]["playing"] == [1]
    await boss.tell("pause")
    await boss.tell("hall_result", round=1, number=1, tricks=[9])
    await ala.until(lambda: ala.tournament["drive"]["playing"] == [])
    assert ala.tournament["round"] == 1
    await boss.tell("pause", paused=False)
    await ala.sees(round=2)


async def test_the_next_round_comes_by_itself_for_one_who_never_says_ready(serve_here):
    _, ala = await a_drive(await serve_here(between_rounds=0.2), "A", rounds=2)
    await ala.play_through(last_deal=0)
    assert len(ala.tricks) == 2


async def test_stand_ins_come_for_the_absent_and_unasked_for_the_slow(serve_here):
    boss, gone, slow = await a_drive(await serve_here(grace=0.05, patience=0.1), "AB", rounds=2)
    gone.drop()
    await boss.sees(phase="finished")
    assert slow.status(slow.seat) == "stand_in"
    assert sum(row["tricks"] for row in boss.tournament["standings"]) == 2 * 26


async def test_it_goes_on_without_the_organiser_who_carries_on_from_another_device(serve_here):
    server = await serve_here()
    boss, ala = await a_drive(server, "A", rounds=40)
    boss.drop()
    await ala.play()
    await ala.until(lambda: ala.tournament["round"] > 1)
    tablet = await Entrant.arrive(server, like=boss)
    (line,) = tablet.all("me")[0]["tournaments"]
    assert (await tablet.tell("follow", tournament=line["code"]))["organising"]
    await tablet.tell("end_drive")
    await ala.sees(phase="finished")


async def test_leaving_keeps_the_place_and_every_device_finds_the_same_cards(serve_here):
    server = await serve_here()
    boss, ala = await a_drive(server, "A", "WXYZ")
    await ala.play_until(8)
    before = ala.legal
    assert await ala.refusal("create", name="A") == "already_at_table"
    assert (await ala.tell("leave"))["type"] == "left"
    tablet = await Entrant.entering(server, boss.code.lower(), "Another name", like=ala)
    await ala.take_part(boss.code)
    assert (tablet.legal, ala.legal, tablet.row["name"]) == (before, before, "A")
    assert tablet.tournament["players"] == 5


async def test_a_latecomer_waits_at_no_table_and_is_then_seated(serve_here):
    server = await serve_here(unseated=0)
    boss, ala = await a_drive(server, "A", rounds=2)
    late = await Entrant.entering(server, boss.code, "L")
    assert late.joined is None
    assert await late.refusal("watch", table=ala.table) == "already_at_table"
    await asyncio.gather(ala.play_through(), late.play_through())
    assert [late.row["tricks"]] == late.tricks


async def test_renaming_and_sending_home_reach_the_table_at_once(serve_here):
    boss, ala, ola = await a_drive(await serve_here(), "AO")
    await boss.tell("rename_entrant", entrant=ala.tournament["you"], name="  Alicja ")
    await ola.until(lambda: [e for e in ola.all("seat") if e["player"]["name"] == "Alicja"])
    await ola.tell("rename", name="Aleksandra")
    await boss.until(lambda: "Aleksandra" in [row["name"] for row in boss.tournament["standings"]])
    await boss.tell("go_home", entrant=ala.tournament["you"])
    await ala.until(lambda: [m for m in ala.all("left") if m["reason"] == "removed"])
    await ola.until(lambda: ola.status("N") is None)
    await ala.tell("enter", tournament=boss.code, name="A", again=True)
    await ola.until(lambda: ola.status("N") == "present")


async def test_ending_early_clears_the_tables(serve_here):
    server = await serve_here(clear_after=0.05)
    boss, ala = await a_drive(server, "A")
    await boss.tell("end_drive")
    await ala.sees(phase="finished", round=0)
    await eventually(lambda: server.node.store.count(kinds.TOURNAMENT_TABLE) == 0)
    assert [message["reason"] for message in ala.all("left")] == ["drive_ended"]


async def test_chat_reaches_the_whole_drive_a_line_at_a_time(serve_here):
    boss, ala, *_, far = await a_drive(await serve_here(), "ABCDE", name="Sec")
    await ala.do("chat", text="<b>Hello</b>")
    assert (await boss.tell("chat", text="Tea"))["type"] == "drive_chat"
    said = [("A", "<b>Hello</b>"), ("Sec", "Tea")]
    for guest in (boss, ala, far):
        talk = (await guest.tell("follow", tournament=boss.code))["drive"]["talk"]
        assert [(line["name"], line["text"]) for line in talk] == said
        assert [message["line"] for message in guest.all("drive_chat")] == talk
    assert [event["text"] for event in ala.all("chat")] == ["<b>Hello</b>"]


async def test_the_hall_sees_its_results_before_it_moves(serve_here):
    boss, *_ = await a_drive(await serve_here(), "", "ABCD", pace="normal")
    seen = await boss.tell("hall_result", round=1, number=1, tricks=[9])
    assert seen["drive"]["next_round_in"] in range(1, 21)
    await boss.tell("chat", text="By now the director has made a pass")
    await asyncio.sleep(0.1)
    assert (await boss.tell("hall_result", round=1, number=1, tricks=[4]))["round"] == 1
    assert (await boss.tell("next_round", after=1))["round"] == 2


async def test_a_second_device_gets_the_hand_only_from_the_organiser(serve_here):
    server = await serve_here()
    boss, ala = await a_drive(server, "A")
    pad = await Entrant.arrive(server)
    await pad.tell("enter", tournament=boss.code, name="Guest", same_as=ala.tournament["you"])
    assert (pad.tournament["drive"]["status"], pad.all("joined")) == ("asking", [])
    (asker,) = (await boss.tell("follow", tournament=boss.code))["drive"]["unlisted"]
    await boss.tell("merge_entrants", entrant=asker["same_as"], into=asker["id"])
    await pad.until(lambda: pad.snapshot)
    assert pad.snapshot["deal"]["hand"] == ala.snapshot["deal"]["hand"]
    await ala.until(lambda: ala.all("left"))


async def test_undoing_brings_a_player_back_to_the_table_and_an_ended_drive_back(serve_here):
    server = await serve_here(clear_after=0)
    boss, ala, bob = await a_drive(server, "AB", rounds=1)  # bots alone would play the deal out
    for kind in ("remove_entrant", "end_drive"):
        done = await boss.tell(kind, entrant="p1")
        await ala.until(lambda: ala.all("left"))
        if kind == "end_drive":
            await eventually(lambda: not server.node.store.count(kinds.TOURNAMENT_TABLE))
        ala.log.clear()
        await boss.tell("undo", act=done["drive"]["acts"][-1]["number"])
        await ala.until(lambda: ala.all("snapshot"))
    await asyncio.gather(ala.play_through(), bob.play_through())
    assert ala.row["tricks"] == sum(ala.tricks)


async def test_a_result_is_dated_by_its_end(serve_here):
    server = await serve_here()
    server.wall = lambda: 1_800_000_000
    boss, *_ = await a_drive(server, "", "ABCD", rounds=1)
    server.wall = lambda: 1_800_300_000
    await boss.tell("hall_result", round=1, number=1, tricks=[9])
    (line,) = (await boss.tell("me"))["tournaments"]
    assert (line["at"], line["ended_at"]) == (1_800_000_000, 1_800_300_000)


async def test_a_drive_outlasts_what_is_kept_for_the_usual_time(serve_here):
    server = await serve_here(options=StoreOptions(kinds.KINDS, keep_seconds=0.3))
    boss, *_ = await a_drive(server, "", "ABCD", rounds=1)
    await boss.tell("hall_result", round=1, number=1, tricks=[9])
    await boss.tell("leave")
    await Entrant.opening(server, "drive")  # which nobody enters
    await server.drop_guests()
    await eventually(lambda: server.node.store.count(kinds.TOURNAMENT) < 2)
    seen = await (await Entrant.arrive(server)).tell("follow", tournament=boss.code)
    assert [row["tricks"] for row in seen["standings"]] == [9, 9, 4, 4]


async def test_its_table_has_no_host(serve_here):
    server = await serve_here()
    _, ala = await a_drive(server, "A")
    await ala.play_until(4)
    assert ala.snapshot["owner"] is None
    for kind in ("configure", "remove", "change_seat", "cut", "start", "hint", "take_back"):
        assert await ala.refusal(kind, seat="E", pace="slow") == "not_allowed/tournament_table"
    assert ala.all("may")[-1] | {"hint": False, "configure": []} == ala.all("may")[-1]
    stranger = await Entrant.arrive(server)
    assert (
        await stranger.refusal("join", table=ala.table, name="X") == "not_allowed/tournament_table"
    )
    assert (await stranger.enter("watch", table=ala.table)).snapshot["deal"]["hand"] is None


async def test_refusals_at_the_door(serve_here):
    server = await serve_here()
    boss, guest = await Entrant.opening(server, "drive"), await server.guest()
    assert await guest.refusal("follow", tournament=boss.code) == "not_allowed/no_hello"
    ala = await Entrant.arrive(server)
    assert await ala.refusal("begin") == "not_host"
    for code in ("ACDEFHJKMNPQ", "ACDEFHJKMNPQRTWX", "../x", ""):
        assert await ala.refusal("enter", tournament=code, name="A") == "unknown_table"
    assert await ala.refusal("enter", tournament=boss.code, name=" ") == "bad_message/bad_name"
    assert await boss.refusal("add_hall_player", name="a\x00") == "bad_message/bad_name"
    assert await boss.refusal("open_tournament", format="drive", rounds=41) == "bad_message"
    assert await boss.refusal("rematch") == "not_allowed/other_format"
    await ala.enter("create", name="A")
    assert await ala.refusal("enter", tournament=boss.code, name="A") == "already_at_table"


async def test_a_pasted_list_is_read_and_its_doubles_are_pointed_out(serve_here):
    boss = await Entrant.opening(await serve_here(), "drive")
    await boss.tell("add_hall_player", name="Jan")
    found = await boss.tell("read_names", text="1. Zofia\n\n2. jan \n3. Zofia")
    assert (found["names"], found["doubled"]) == (["Zofia", "jan", "Zofia"], [1, 2])
    found = await boss.tell("read_names", text="Ala\n\n" + "x" * 41)
    assert (found["doubtful"], found["doubts"]) == ([1], ["too_long"])


async def test_the_largest_drives_score_cards_come_whole_in_pages(serve_here):
    names = [f"{number:03} {'Ż' * 20}" for number in range(400)]
    boss, *_ = await a_drive(await serve_here(), "", names)
    assert await boss.refusal("add_hall_player", name="One more") == "table_full/drive_full"
    pages = [await boss.tell("score_cards")]
    pages += [await boss.tell("score_cards", page=n) for n in range(2, pages[0]["pages"] + 1)]
    assert len(pages) > 1
    assert sorted(card["standing"]["name"] for page in pages for card in page["cards"]) == names
    assert [len(round_["tables"]) for page in pages for round_ in page["rounds"]] == [100]


async def test_the_invite_is_the_drives_link(serve_here):
    boss, ala = await a_drive(await serve_here(), "A")
    for sender in (boss, ala):
        invite = await sender.tell("invite", base="https://whist.example/")
        assert invite["url"] == f"https://whist.example/d/{boss.code}"


async def test_forty_behind_one_router_meet_no_default_limit(serve_here):
    server = await serve_here(rate_limits=True)
    boss, *players = await a_drive(server, [f"P{n}" for n in range(40)], rounds=2)
    for player in players:
        await player.do("chat", text="Good evening")
    await asyncio.gather(*(player.play_through() for player in players))
    for player in players:
        assert len((await player.tell("score_cards"))["cards"]) == 40
    assert [error for player in (boss, *players) for error in player.all("error")] == []


async def test_two_hundred_behind_one_router_all_get_the_result(serve_here):
    server = await serve_here(rate_limits=True)
    boss, *_ = await a_drive(server, "", [f"P{n}" for n in range(200)], rounds=1)
    phones = [await Entrant.arrive(server) for _ in range(200)]
    for number in range(1, 51):
        await boss.tell("hall_result", round=1, number=number, tricks=[7])
    for phone in phones:
        await phone.tell("follow", tournament=boss.code)
        for _ in range(2):  # to see it, and to print it
            assert len((await phone.tell("score_cards"))["cards"]) == 200


async def test_the_operator_closes_it_whole(serve_here):
    server = await serve_here()
    boss, *players = await a_drive(server, "ABCDE")
    assert await server.node.tournaments.close(boss.code)
    for guest in (boss, *players):
        await guest.until(lambda guest=guest: guest.all("left"))
        assert await guest.refusal("follow", tournament=boss.code) == "unknown_table"
    assert server.node.store.count(kinds.TOURNAMENT_TABLE) == 0
    await players[0].enter("create", name="Free again")


async def test_a_voided_key_loses_its_table_and_the_new_one_plays_on(serve_here):
    server = await serve_here()
    _, ala = await a_drive(server, "A")
    mine = await Entrant.arrive(server, like=ala)
    await mine.tell("new_key")
    await ala.until(lambda: ala.all("left"))
    await (await mine.take_part(ala.code)).play_through()
    assert (len(ala.all("joined")), mine.all("joined")[0]["table"]) == (1, ala.table)
