from tests.harness.deals import a_suit_each
from tests.harness.tabletop import Tabletop
from whist_server.study.finished_deal import finished_deal
from whist_server.study.pbn import pbn, pbn_file


def exported(*friends):
    top = Tabletop(deals=[a_suit_each("S")])
    for name in friends:
        top.join(name)
    top.play_deal()
    return top, pbn([finished_deal(top.public, top.table.reasons, 86400)]).splitlines()


def test_the_dealer_declares_and_each_seat_keeps_its_column():
    top, lines = exported()
    full = "AKQJT98765432"
    for tag in (
        f'[Deal "S:..{full}. ...{full} {full}... .{full}.."]',
        '[Date "1970.01.02"]',
        '[Declarer "S"]',
        '[Contract "1D"]',
        '[Result "13"]',
        '[WhistTurnUp "D2"]',
        '[WhistGame "NS 3"]',
    ):
        assert tag in lines
    tricks = [line.split() for line in lines[lines.index('[Play "W"]') + 1 :] if line]
    assert [[card[0] for card in trick] for trick in tricks] == [list("CSHD")] * 13
    assert tricks[1][3] == top.public.deal.played[4].card[::-1]


def test_names_stay_text():
    _, lines = exported('a"] [Result "0', "back\\slash\u2028Łęcki", "##")
    assert '[North "a\\"] [Result \\"0"]' in lines
    assert '[West "back\\\\slash Łęcki"]' in lines
    assert '[East " ##"]' in lines


def test_it_does_not_claim_the_export_format_that_its_names_would_break():
    assert "% EXPORT" not in exported("Łęcki")[1]


def test_a_rubbers_file_gives_its_result_and_has_a_name_of_its_own():
    top, deals = Tabletop(deals=[a_suit_each("S"), a_suit_each("N")]), []
    for ended in (86400, 90061):
        top.play_deal()
        deals.append(finished_deal(top.public, top.table.reasons, ended))
        top.next_deal()
    file = pbn_file(deals)
    assert ["WhistRubber" in game for game in file.text.split("\n\n")[:2]] == [False, True]
    assert '[WhistRubber "NS 8"]' in file.text
    assert file.name == "whist-1970-01-02-010101-deals-1-2.pbn"
    assert pbn_file(deals[:1]).name == "whist-1970-01-02-000000-deal-1.pbn"


def test_a_deal_at_no_trumps_names_its_game_and_no_turn_up():
    top = Tabletop(rules={"game": "tricks", "length": 2, "trumps": ["H", "NT"]})
    top.play_deal()
    top.next_deal()
    top.play_deal()
    text = pbn([finished_deal(top.public, top.table.reasons, 0)])
    for tag in ('[Event "Whist for Tricks"]', '[Contract "1NT"]', '[WhistLength "2"]'):
        assert tag in text
    assert "WhistTurnUp" not in text
