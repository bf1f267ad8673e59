import json

import msgspec
import pytest

from tests.harness.push_service import Phone
from tests.harness.tools import ROOT
from whist_protocol.notifications import Subscribe
from whist_server.notifications import decide
from whist_server.notifications.decide import Call
from whist_server.notifications.service.wording import WORDS
from whist_server.players.state.player import Player
from whist_server.refusal import Refusal


def subscribed(*paths):
    player = Player(3)
    for path in paths:
        command = {"subscription": Phone("fcm.googleapis.com", path).subscription}
        command = msgspec.json.decode(json.dumps(command), type=Subscribe)
        player.apply(decide.subscribe(player, command, 0))
    return player


def is_made(player, call, now):
    if entry := decide.make_call(player, call, now):
        player.apply(entry)
    return bool(entry)


@pytest.mark.parametrize(
    ("host", "path"),
    [
        ("fcm.googleapis.com", "/fcm/send/a:b-c_d"),
        ("updates.push.services.mozilla.com", "/wpush/v2/gAAA"),
        ("wns2-am3p.notify.windows.com", "/w/?token=BQ%2b"),
        ("web.push.apple.com", "/QOs"),
    ],
)
def test_each_browsers_service_is_known(host, path):
    assert decide.host_and_path(f"https://{host}{path}") == (host, path)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "https://push.example/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://push.example/.push.apple.com/a",
        "https://push.example#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a b",
        "https://fcm.googleapis.com/a\n",
    ],
)
def test_no_other_address_is(endpoint):
    with pytest.raises(Refusal) as refused:
        decide.host_and_path(endpoint)
    assert refused.value.code == "not_allowed"


def test_a_sixth_browser_displaces_the_first_and_none_is_doubled():
    player = subscribed("/1", "/2", "/3", "/4", "/5", "/6", "/4")
    assert [each.endpoint[-1] for each in player.subscriptions] == list("23564")


def test_a_club_calls_once_an_hour_and_a_turn_once():
    player, waiting = subscribed("/1"), Call("waiting", "CLUB", "")
    assert [is_made(player, waiting, at) for at in (0, 3599, 3600)] == [True, False, True]
    turns = [(4000, "a"), (4019, "b"), (4020, "b"), (9000, "b"), (9000, "c")]
    made = [is_made(player, Call("turn", "TABLE", "", moment), at) for at, moment in turns]
    assert made == [True, False, True, False, True]


def test_nobody_is_called_more_than_thirty_times_in_an_hour():
    player = subscribed("/1")
    made = [at for at in range(0, 3660, 60) if is_made(player, Call("waiting", str(at), ""), at)]
    assert made == [*range(0, 1800, 60), 3600]


def test_calls_are_worded_in_every_language_of_the_page():
    languages = [each.name for each in (ROOT / "client_demo/whist_client/web/lang").iterdir()]
    assert {code: words.keys() for code, words in WORDS.items()} == dict.fromkeys(
        languages, WORDS["en"].keys()
    )
