"""The simulation finds things: each of these faults was once in a release, and is put back here."""

import re
from dataclasses import replace as with_fields

import pytest
from msgspec.structs import replace

from tests.simulation import server
from tests.simulation.running import STEPS, simulate
from whist_protocol import events as e
from whist_server.challenges import daily
from whist_server.players import decide as players
from whist_server.session.caller import Caller
from whist_server.tables import state
from whist_server.tables.decide import returning


def an_erased_player_plays_on(patch):
    patch(Caller, "sign_out", lambda *_: None)
    return "not signed out|voided key|voided token|erased player"


def an_erased_players_name_and_chat_stay_at_the_table(patch):
    patch(state.Table, "_erase", lambda *_: None)
    return "was erased, and is still in"


def listing_a_table_shows_its_earlier_chat(patch, fold=state.fold):
    def keeping_the_talk(table, event):
        talk = table.talk
        fold(table, event)
        if type(event) is e.SettingsChanged:
            table.talk = talk

    patch(state, "fold", keeping_the_talk)
    return "strangers can read|don't add up to the snapshot"


def a_result_reaches_only_those_who_look(patch, note=players.note_result):
    def only_the_first(player, line, seen=None):
        return None if line.code in player.history.tournaments else note(player, line, seen)

    patch(players, "note_result", only_the_first)
    return "record has the result"


def a_tournament_wins_a_game(patch, past=players._past_deal):
    def winning(*arguments):
        deal = past(*arguments)
        return replace(deal, game_result="won") if deal.tournament else deal

    patch(players, "_past_deal", winning)
    return "a tournament won a game"


def the_daily_goes_by_utc(patch, today=daily.today):
    patch(daily, "today", lambda now, _: today(now, "UTC"))
    return "the daily is of"


def things_age_by_the_wall_clock(patch, clock=server.Clock):
    patch(server, "Clock", lambda **times: with_fields(clock(**times), age=times["wall"]))
    return "has aged a seat|a wait has grown|left in the index|is stuck"


def a_second_device_takes_a_second_seat(patch, place_of=returning.place_of):
    patch(returning, "place_of", lambda table, comer: table.tournament and place_of(table, comer))
    return "two seats|two totals"


FAULTS = [
    an_erased_player_plays_on,
    an_erased_players_name_and_chat_stay_at_the_table,
    listing_a_table_shows_its_earlier_chat,
    a_result_reaches_only_those_who_look,
    a_tournament_wins_a_game,
    the_daily_goes_by_utc,
    things_age_by_the_wall_clock,
    a_second_device_takes_a_second_seat,
]


@pytest.mark.parametrize("put_back", FAULTS)
def test_the_simulation_catches(put_back, monkeypatch):
    sign = put_back(monkeypatch.setattr)
    for seed in range(12):
        try:
            simulate(seed, STEPS // 2)
        except AssertionError as fault:
            if re.search(sign, str(fault)):
                return
    pytest.fail("it went unnoticed")
