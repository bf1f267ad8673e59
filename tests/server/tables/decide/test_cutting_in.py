from collections import Counter

import pytest

from tests.harness.tabletop import DAY, Tabletop, cards_named, newcomer
from tests.harness.valkey import valkey_fixture  # noqa: F401
from whist_server.tables.decide import seating

ONE_DEAL = {"game": "tricks", "length": 1}


def cut_in(top, name):
    top.here.add(name)
    return top.step(seating.cut_in, name, newcomer(name))


def company(*names, seed=0):
    """Ann hosts, and every game is one deal."""
    top = Tabletop(seed, rules=ONE_DEAL)
    for name in ("Bob", "Cy", "Dot", *names):
        cut_in(top, name)
    return top


def seated(top):
    return {each.person for each in top.table.occupants.values()}


def waiting(top):
    return [each.person.id for each in top.public.waiting]


def next_game(top):
    top.play_deal()
    top.next_deal()


def totals(top):
    at_table = {each.person: top.public.totals[seat] for seat, each in top.table.occupants.items()}
    return at_table | {each.person.id: each.total for each in top.public.waiting}


def test_it_is_joining_until_people_have_every_seat_and_an_eighth_is_refused():
    top = company("Eve", "Flo", "Gus")
    assert (seated(top), waiting(top)) == ({"Ann", "Bob", "Cy", "Dot"}, ["Eve", "Flo", "Gus"])
    assert cut_in(top, "Hal") == "table_full"
    top.now = 1
    top.drop("Flo")
    top.now = DAY + 1
    top.drop("Gus")
    cut_in(top, "Hal")
    assert waiting(top) == ["Eve", "Gus", "Hal"]


@pytest.mark.parametrize("extra", [1, 2, 3])
def test_all_who_wait_come_in_and_over_an_evening_everybody_sits_out_as_often(extra):
    top, out = company(*["Eve", "Flo", "Gus"][:extra]), Counter()
    for _ in range(3 * (4 + extra)):
        out.update(before := waiting(top))
        next_game(top)
        assert set(before) <= seated(top)
        assert (top.public.phase, len(waiting(top))) == ("playing", extra)
    assert len(out) == 4 + extra
    assert max(out.values()) - min(out.values()) <= 1


def test_among_equals_it_is_cut_for():
    def first_out(seed):
        next_game(top := company("Eve", seed=seed))
        return waiting(top)[0]

    assert {first_out(seed) for seed in range(25)} == {"Ann", "Bob", "Cy", "Dot"}


def test_nobody_comes_in_during_a_rubber():
    top = Tabletop()
    for name in ("Bob", "Cy", "Dot", "Eve"):
        cut_in(top, name)
    top.play_rubber()
    assert waiting(top) == ["Eve"]
    top.next_deal()
    assert "Eve" in seated(top)


def test_each_total_follows_its_person():
    top, earned = company("Eve", "Flo"), Counter()
    for _ in range(8):
        top.play_deal()
        winners = top.public.sheet[-1].game.side
        for seat, each in top.table.occupants.items():
            earned[each.person] += 1 if seat in winners else -1
        top.next_deal()
        assert totals(top) == {name: earned[name] for name in totals(top)}
    leaver = waiting(top)[0]
    top.send(leaver, "leave")
    cut_in(top, leaver)
    assert totals(top)[leaver] == earned[leaver]


def test_one_who_is_away_keeps_their_turn_and_holds_nobody_up():
    top = company("Eve", "Flo")
    top.drop("Eve")
    next_game(top)
    assert ("Flo" in seated(top), waiting(top)[0], top.public.phase) == (True, "Eve", "playing")
    top.reconnect("Eve")
    top.send("Flo", "leave")
    assert "Eve" in seated(top)


def test_a_seat_goes_to_a_bot_only_if_nobody_waits_who_is_here():
    top = company("Eve")
    top.drop("Eve")
    top.send("Bob", "leave")
    assert len(seated(top)) == 3
    top.reconnect("Eve")
    assert (len(seated(top)), waiting(top)) == (4, [])


def test_while_the_host_is_out_another_acts_but_cannot_remove_them():
    top = company("Eve")
    while waiting(top) != ["Ann"]:
        next_game(top)
    acting = top.table.occupants[top.public.host].person
    assert top.public.owner is None
    assert top.send(acting, "remove", seat="N", person="Ann") == "not_allowed/remove_owner"
    assert top.send("Ann", "configure", locked=True) == "not_seated"
    next_game(top)
    assert top.public.host == top.public.owner == top.table.seat_of("Ann")


def test_a_lock_bars_it():
    top = company()
    top.send("Ann", "configure", locked=True)
    assert cut_in(top, "Eve") == "table_locked"


@pytest.fixture(params=["sqlite", "two nodes"])
async def nodes(request, serve_here, valkey):
    if request.param == "sqlite":
        return [await serve_here()] * 2
    return [await serve_here(valkey.url), await serve_here(valkey.url)]


async def test_the_fifth_talks_sees_no_hand_and_is_seated_without_doing_anything(nodes):
    four = await nodes[0].four(rules=ONE_DEAL)
    eve = await (await nodes[1].player()).enter("cut_in", table=four["S"].table, name="Eve")
    assert (eve.seat, bool(eve.token)) == (None, True)
    assert cards_named(eve.snapshot) == {eve.snapshot["deal"]["turn_up"]}
    await eve.do("chat", text="Hello")
    (line,) = await four["N"].until(lambda: four["N"].all("waiting_chat"))
    assert (line["name"], line["text"]) == ("Eve", "Hello")
    me = await eve.ask("rename", "me", name="Ewa")
    assert ([each["table"] for each in me["waiting"]], me["tables"]) == ([eve.table], [])
    again = await nodes[0].resume(eve)
    assert again.snapshot["waiting"][0]["player"]["name"] == "Ewa"
    assert [remark["text"] for remark in again.snapshot["waiting_talk"]] == ["Hello"]

    for player in four.values():
        await player.play(last_deal=2, policy=lambda one: one.number == 1 and one.legal[0])
    await eve.until(lambda: eve.seat and eve.snapshot["deal"]["hand"])
    assert (eve.snapshot["deal"]["number"], len(eve.snapshot["deal"]["hand"])) == (2, 13)
    out = four[eve.seat]
    await out.until(lambda: out.seat is None and out.snapshot["deal"]["number"] == 2)
    assert out.snapshot["deal"]["hand"] is None
    assert not out.all("deal")[-1].get("hand")


async def test_the_host_removes_one_who_waits_and_erasing_takes_their_words(nodes):
    host = (await nodes[0].four())["S"]
    eve, flo = [
        await (await nodes[1].player()).enter("cut_in", table=host.table, name=name)
        for name in ("Eve", "Flo")
    ]
    await flo.do("chat", text="My secret")
    await host.until(lambda: len(host.all("may")[-1]["remove_waiting"]) == 2)
    await host.do("remove", seat="N", person=host.all("may")[-1]["remove_waiting"][0])
    assert (await eve.until(lambda: eve.all("left")))[0]["reason"] == "removed"
    assert await eve.refusal("cut_in", table=host.table, name="Eve") == "not_allowed/removed"
    await flo.ask("erase", "erased")
    seen = (await nodes[0].watch(host)).snapshot
    assert (seen["waiting"], seen["waiting_talk"]) == ([], [])
