"""One person has one seat and one total, from whichever device they come."""

from tests.harness.deals import a_deal, a_suit_each


async def knock(server, host, seat):
    guest = await server.player()
    guest.knocking = await guest.ask("knock", "knocking", table=host.table, seat=seat)
    assert guest.knocking["type"] == "knocking", guest.knocking
    return guest


async def seated(guest):
    await guest.until(lambda: guest.snapshot, "the seat")
    return guest


async def after_a_rubber(here, there):
    """South hosts, and with Alicja, North, has won a rubber of 8."""
    host = await here.host(wait=True, deals=[a_suit_each(), a_suit_each()])
    friend = await (await there.player()).enter("join", table=host.table, name="Alicja")
    await host.do("start")
    for each in (host, friend):
        await each.play(2)
    await host.finished(2)
    return host, friend


async def free_her_seat(host, friend):
    friend.drop()
    await host.until(lambda: host.status("N") == "away", "her absence")
    await host.do("remove", seat="N")


async def test_my_phone_lets_my_laptop_in_and_the_table_cannot(start):
    here, there = await start()
    host = await here.host()
    phone = await (await there.player()).enter("join", table=host.table, name="Alicja")
    laptop = await knock(here, host, "N")
    assert laptop.knocking["own_device"]
    assert await host.refusal("let_in", seat="N") == "not_allowed/not_your_knock"

    await phone.do("let_in", seat="N")
    assert (await seated(laptop)).seat == "N"
    assert laptop.snapshot["people"]["N"] == phone.snapshot["people"]["N"]
    assert [each["let_in"] for each in laptop.snapshot["deal"]["seen"]] == [True]
    assert (await laptop.ask("me", "me"))["key"] != phone.key
    for each in (phone, laptop):
        await each.do("chat", text="Both of us")

    await phone.do("let_in", seat="N", agree=False)
    await laptop.until(lambda: laptop.all("left"), "being shut out")
    assert await laptop.refusal("resume", table=host.table, token=laptop.token) == "bad_token"


async def test_the_table_may_let_me_in_once_my_dead_phone_has_not_answered(start):
    here, there = await start()
    host = await here.host()
    phone = await there.join(host, "Alicja")
    phone.socket.transport.pause_reading()
    laptop = await knock(here, host, "N")

    await host.until(lambda: host.all("may")[-1]["let_in"] == ["N"], "the question")
    await laptop.until(lambda: not laptop.all("knocking")[-1]["own_device"], "the table's turn")
    await host.do("let_in", seat="N")
    assert (await seated(laptop)).seat == "N"


async def test_alone_with_bots_i_get_my_seat_in_another_browser_and_my_key_takes_it_back(start):
    here, there = await start()
    first = await (await here.player()).enter("create", name="Ala")
    watcher = await there.watch(first)
    first.drop()
    await watcher.until(lambda: watcher.status("S") == "away", "her absence")

    other = await there.player()
    assert (await other.ask("peek", "lobby", table=first.table))["alone"]
    assert (await other.enter("knock", table=first.table, seat="S")).seat == "S"
    back = await (await here.player(first.key)).enter("join", table=first.table, name="Ala")
    assert (back.seat, list(back.snapshot["people"])) == ("S", ["S"])
    assert (await other.until(lambda: other.all("left")))[0]["reason"] == "replaced"


async def test_the_key_after_a_freed_seat_and_a_knock_finds_one_seat_and_one_total(start):
    here, there = await start()
    host, friend = await after_a_rubber(here, there)
    await free_her_seat(host, friend)
    laptop = await knock(there, host, "N")
    await host.do("let_in", seat="N")
    await seated(laptop)

    back = await (await here.player(friend.key)).enter("join", table=host.table, name="Alicja")
    assert (back.seat, sorted(back.snapshot["people"])) == ("N", ["N", "S"])
    assert back.snapshot["totals"]["N"] == 8
    assert [each for each in back.snapshot["leavers"] if each["person"]] == []


async def test_one_whose_freed_seat_was_taken_is_still_asked_for_and_has_her_total(start):
    here, there = await start()
    host, friend = await after_a_rubber(here, there)
    await free_her_seat(host, friend)
    await host.do("change_seat", seat="N")

    (absent,) = (await (await there.guest()).ask("peek", "lobby", table=host.table))["absent"]
    assert absent["name"] == "Alicja"
    back = await knock(there, host, absent["seat"])
    await host.do("let_in", seat=absent["seat"])
    assert (await seated(back)).snapshot["totals"][back.seat] == 8
    assert [each for each in back.snapshot["leavers"] if each["person"]] == []


async def test_having_seen_a_hand_follows_the_person_to_the_deals_end(start):
    here, there = await start()
    host = await here.host(deals=[a_deal()])
    people = {"Ann": await there.player(), "Bob": await here.player()}
    for (name, guest), seat in zip(people.items(), "EW", strict=True):
        await guest.enter("join", table=host.table, name=name, seat="N")
        await guest.do("leave")
        await guest.enter("join", table=host.table, name=name, seat=seat)
    await people["Ann"].do("rename", name="Anna")

    seen = (await there.watch(host)).snapshot["deal"]["seen"]
    assert [(each["name"], each["seat"]) for each in seen] == [("Anna", "N"), ("Bob", "N")]


async def test_the_door_says_that_the_host_knows_the_cards(start):
    here, there = await start()
    guest = await there.guest()
    for deals in ([a_deal()], None):
        host = await here.host(deals=deals, wait=True)
        assert (await guest.ask("peek", "lobby", table=host.table))["preset"] is bool(deals)


async def test_the_door_tells_the_removed_and_their_neighbours_the_truth(start):
    here, there = await start(rate_limits=True)
    host = await here.host(listed=True)
    rude = await (await there.player()).enter("join", table=host.table, name="Rude")
    await host.do("remove", seat=rude.seat)

    for guest, why in ((await there.player(rude.key), "removed"), (await there.guest(), "address")):
        lobby = await guest.ask("peek", "lobby", table=host.table)
        assert (lobby["barred"], lobby["open"], lobby["offered"]) == (why, [], None)
        assert await guest.refusal("join", table=host.table, name="Me") == "not_allowed/removed"
