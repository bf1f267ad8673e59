import asyncio

from tests.harness.deals import a_deal
from tests.harness.waiting import eventually


async def test_many_tables_play_at_once_and_leave_memory_when_everybody_has_gone(serve_here):
    server = await serve_here()
    hosts = [await server.host(level="easy") for _ in range(20)]
    for host in hosts:
        await host.play(1)
    await asyncio.gather(*(host.finished(1) for host in hosts))
    assert (await server.metric("moves_total"), await server.metric("tables")) == (20 * 52, 20)
    await server.drop_guests()
    await eventually(lambda: not server.node.tables.ordinary.awake)


async def test_a_table_sleeps_with_nobody_present_though_somebody_watches(serve_here):
    server = await serve_here(grace=0)
    host = await server.host()
    await host.play_until(9)
    watcher = await server.watch(host)
    host.drop()
    await watcher.until(lambda: watcher.status("S") == "away")
    await asyncio.sleep(0.1)
    back = await server.resume(host)
    assert (back.played, back.turn["seq"]) == (host.played, host.turn["seq"])


async def test_a_reload_works_while_the_old_socket_is_open_and_closing_it_changes_nothing(
    serve_here,
):
    server = await serve_here()
    old = await server.host(deals=[a_deal()])
    new = await server.resume(old)
    await old.socket.close()
    await eventually(lambda: server.connections == 1)
    await new.do("play", card=new.legal[0])
    assert not new.all("seat")


async def test_a_double_click_on_the_winning_card_leads_no_other(serve_here):
    players = await (await serve_here()).four(deals=[a_deal(dealer="S")])
    for seat in "WNE":
        await players[seat].play()
    host = players["S"]
    await host.until(lambda: host.legal)
    turn, card = host.turn["seq"], host.legal[-1]
    await host.send("play", card=card, turn=turn)
    await host.until(lambda: host.legal and host.turn["seq"] != turn)
    assert await host.refusal("play", card=host.legal[0], turn=turn) == "stale_turn"


async def test_the_others_play_on_when_the_host_closes_the_tab_on_their_turn(serve_here):
    server = await serve_here(grace=0.05)
    host = await server.host(deals=[a_deal()])
    friend = await server.join(host)
    host.drop()
    await friend.play(2)
    await friend.finished(2)
    assert [e["player"]["status"] for e in friend.all("seat")] == ["away", "stand_in"]
    await friend.do("configure", locked=True)


async def test_the_others_can_go_on_without_one_who_stays_connected_and_never_plays(serve_here):
    server = await serve_here(patience=0.05)
    idler = await server.host(deals=[a_deal()])
    friend = await server.join(idler)

    async def called():
        return await friend.refusal("call_stand_in", seat="S") is None

    await eventually(called)
    await friend.play(1)
    await friend.finished(1)
    await idler.do("back")
    assert idler.status("S") == "present"


async def test_no_stand_in_can_be_called_within_the_minute(serve_here):
    server = await serve_here()
    friend = await server.join(await server.host(deals=[a_deal()]))
    assert await friend.refusal("call_stand_in", seat="S") == "not_allowed/not_idle"


async def test_a_watcher_leaves_mid_trick_unnoticed(serve_here):
    server = await serve_here()
    host = await server.host()
    await host.play_until(5)
    heard = host.seq
    for leave in (lambda w: w.do("leave"), lambda w: w.socket.close()):
        await leave(await server.watch(host))
    await eventually(lambda: server.connections == 2)
    await host.do("ready")
    assert host.seq == heard


async def test_join_leave_join_sent_together_takes_one_seat(serve_here):
    server = await serve_here()
    host, guest = await server.host(wait=True), await server.guest()
    for kind in ("join", "leave", "join"):
        await guest.send(kind, table=host.table, name="Ann")
    await guest.do("ready")
    heard = [message["type"] for message in guest.log if message["type"] != "may"]
    assert " ".join(heard) == "joined snapshot left joined snapshot pong"
    assert [p["kind"] for p in guest.snapshot["seats"].values()].count("human") == 2


async def test_two_who_race_for_a_seat_get_one_seat_and_one_refusal(serve_here):
    server = await serve_here()
    host, rivals = await server.host(), [await server.guest() for _ in range(2)]
    race = (rival.refusal("join", table=host.table, name="Ann", seat="E") for rival in rivals)
    assert set(await asyncio.gather(*race)) == {None, "seat_taken"}


async def test_a_fault_after_a_move_is_stored_is_answered_and_loses_nothing(
    serve_here, monkeypatch
):
    server = await serve_here()
    host = await server.host(deals=[a_deal()], pace="slow")
    card = host.legal[0]
    with monkeypatch.context() as patch:
        patch.setattr("whist_server.tables.service.audience.private_events", lambda *_: 1 / 0)
        assert await host.refusal("play", card=card) == "unavailable/table_damaged"
    assert host.all("left")[0]["reason"] == "table_damaged"
    await eventually(lambda: not server.node.tables.ordinary.awake)
    assert (await server.resume(host)).played[0] == card
