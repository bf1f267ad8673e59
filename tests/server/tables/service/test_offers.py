from tests.harness.deals import a_deal


async def may(guest, holds=lambda may: True):
    await guest.until(lambda: guest.all("may") and holds(guest.all("may")[-1]), "may")
    return guest.all("may")[-1]


async def test_each_viewer_is_told_what_the_server_would_grant(serve_here):
    server = await serve_here()
    host = await server.host(wait=True)
    guest, _ = await server.join(host, seat="E"), await server.join(host, seat="W")
    hosts = await may(host, lambda may: may["remove"] == ["E", "W"])
    assert (hosts["start"], hosts["cut"], hosts["hint"]) == (True, True, False)
    assert hosts["change_seat"]["E"] == ["N", "S", "W"]
    guests = await may(guest, lambda may: may["change_seat"] == {"E": ["N"]})
    assert (guests["start"], guests["remove"], guests["configure"]) == (False, [], ["pace"])
    assert guests["awaited"] == ["S"]
    await host.do("start")
    hosts = await may(host, lambda may: not may["start"])
    assert (hosts["change_seat"], "honours" in hosts["configure"]) == ({}, False)


async def test_a_stand_in_is_offered_when_patience_runs_out_and_no_longer_after_a_card(serve_here):
    server = await serve_here(patience=0.3)
    host = await server.host(wait=True, deals=[a_deal()], pace="slow")
    guest = await server.join(host)
    for move in ("start", "play"):
        await may(guest, lambda may: may["stand_in"] == ["S"])
        await host.do(move, card=(host.legal or ["AS"])[0])
        await may(guest, lambda may: not may["stand_in"])


async def test_watchers_are_shown_and_the_host_can_shut_them_out(serve_here):
    server = await serve_here()
    host = await server.host()
    first, second = await server.watch(host), await server.watch(host)
    await may(host, lambda may: may["watchers"] == 2)
    second.drop()
    await may(host, lambda may: may["watchers"] == 1)
    await host.do("configure", watchers=False)
    assert (await first.until(lambda: first.all("left")))[0]["reason"] == "no_watchers"
    await may(host, lambda may: may["watchers"] == 0)
    assert await first.refusal("watch", table=host.table) == "not_allowed/no_watchers"
