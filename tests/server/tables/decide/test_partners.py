from tests.harness.deals import a_suit_each
from tests.harness.tabletop import Tabletop
from whist_protocol.cards import partner_of


def test_anybody_moves_to_a_bots_seat_but_only_the_host_moves_a_person():
    top = Tabletop(wait=True, level="easy")
    top.join("Bob")
    top.send("Bob", "change_seat", seat="E")
    assert (top.table.seat_of("Bob"), top.public.seats["W"].level) == ("E", "normal")
    assert top.send("Bob", "change_seat", seat="S") == "not_host"
    assert top.send("Bob", "change_seat", seat="N", mover="S") == "not_host"
    top.send("Ann", "change_seat", seat="E")
    assert (top.table.seat_of("Bob"), top.public.host, top.public.owner) == ("S", "E", "E")


def test_seats_change_only_between_rubbers_and_totals_follow_the_person():
    top = Tabletop(deals=[a_suit_each(), a_suit_each()])
    top.join("Bob", "E")
    top.play_deal()
    assert top.send("Ann", "change_seat", seat="W") == "not_allowed/mid_rubber"
    assert top.send("Ann", "cut") == "not_allowed/mid_rubber"
    top.next_deal()
    top.play_deal()
    top.send("Bob", "ready")
    top.send("Ann", "change_seat", seat="W")
    assert (top.public.totals["W"], top.public.totals["E"], top.public.ready) == (8, -8, [])
    top.send("Ann", "leave")
    assert top.public.totals["W"] == 0


def test_the_two_lowest_cards_of_a_cut_are_partners():
    partners = set()
    for seed in range(30):
        top = Tabletop(seed, wait=True)
        for name in ("Bob", "Cat", "Dan"):
            top.join(name)
        assert top.send("Bob", "cut") == "not_host"
        cut = top.send("Ann", "cut")[-1]
        lowest, next_lowest, *_ = sorted(cut.cards, key=lambda p: "A23456789TJQK".index(p.card[0]))
        assert partner_of(lowest.seat) == next_lowest.seat
        assert top.public.host == top.table.seat_of("Ann")
        assert all(top.public.seats[s].name == o.person for s, o in top.table.occupants.items())
        partners.add(top.public.seats[partner_of(top.public.host)].name)
    assert partners == {"Bob", "Cat", "Dan"}
