"""Every message of a drive and a challenge, for the schema's test."""


async def a_drive_and_a_challenge(connect):
    boss, ala = await connect(), await connect()
    for guest in (boss, ala):
        await guest.ask("hello", "me")
    opened = await boss.ask("open_tournament", "tournament", format="drive", pace="instant")
    await ala.do("enter", tournament=opened["code"], name="Ala")
    for kind in ("choose_partner", "choose_way", "rename_entrant"):
        await ala.do(kind, way="down", name="Alicja")
    fields = {"text": "Jan", "name": "Jan", "names": list("ABCD"), "round": 1, "number": 1}
    for kind in ("read_names", "add_hall_player", "add_hall_players", "configure_drive", "begin"):
        await boss.do(kind, **fields)
    await boss.do("pause")
    await ala.play()
    await boss.until(
        lambda: boss.all("progress") and boss.all("tournament")[-1]["tables"][1]["tricks"]
    )
    for tricks in ([7], [8]):
        await boss.do("hall_result", tricks=tricks, **fields)
    for kind in ("chat", "add_table", "go_home", "remove_entrant", "let_back", "merge_entrants"):
        await boss.do(kind, entrant="p2", into="p3", **fields)
    for kind in ("next_round", "clear_result", "end_drive", "score_cards"):
        await boss.do(kind, after=1, **fields)
    await boss.do("undo", act=boss.all("tournament")[-1]["drive"]["acts"][-1]["number"])
    await boss.ask("open_tournament", "tournament", format="drive", paper_cards=True)
    for kind in ("add_hall_players", "begin", "card_total"):
        await boss.do(kind, entrant="p1", totals=[70.5], **fields)

    await ala.do("leave")
    opened = await boss.ask("open_tournament", "tournament", format="challenge", deals=1)
    await ala.do("follow", tournament=opened["code"])
    await ala.do("enter", tournament=opened["code"], name="Ala", pace="instant")
    await ala.until(lambda: ala.all("tournament")[-1]["standings"])
    for kind in ("compare", "rematch", "me"):
        await ala.do(kind, deal=1)
