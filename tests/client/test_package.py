"""What is public stays for good: these lists may grow, and never shrink."""

import inspect
import subprocess
import sys
from typing import get_args

import pytest

import whist_client
import whist_protocol
from whist_protocol import answers, commands, events

CALLS = {
    "create": "address name * level seat pace wait honours deals deal_code retry_for",
    "join": "link name * seat retry_for",
    "resume": "link token * retry_for",
    "watch": "link * retry_for",
    "Client.play": "self card * turn",
    "Client.ready": "self",
    "Client.send": "self command",
    "Client.close": "self",
}


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def words(text):
    return set(text.split())


def test_the_public_names():
    assert public(whist_client) == words("Client Disconnected Refused create join resume watch")
    assert public(whist_client.Client) == words("view link token play ready send close")
    assert set(whist_protocol.__all__) == words(
        "View Snapshot Play Layout Human Bot Card Seat Side Suit commands events answers "
        "rank_of suit_of left_of partner_of side_of"
    )
    assert public(whist_protocol.View) == words(
        "seat table deal hand legal trump trick played apply"
    )


@pytest.mark.parametrize(("name", "parameters"), CALLS.items())
def test_the_public_calls(name, parameters):
    call = whist_client
    for part in name.split("."):
        call = getattr(call, part)
    found = inspect.signature(call).parameters.values()
    by_place, _, by_name = parameters.partition("*")
    assert [p.name for p in found if p.kind != p.KEYWORD_ONLY] == by_place.split()
    assert {p.name for p in found if p.kind == p.KEYWORD_ONLY} == words(by_name)


def test_each_message_class_is_in_its_module():
    for module, union in ((commands, "Command"), (events, "Event"), (answers, "Answer")):
        assert all(getattr(module, k.__name__) is k for k in get_args(getattr(module, union)))


def modules_after(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return {name.split(".")[0] for name in subprocess.check_output(command, text=True).split()}


def test_importing_the_package_loads_nothing_more():
    assert not modules_after("import whist_client") & {"asyncio", "websockets", "whist_protocol"}


def test_the_whole_client_loads_nothing_of_the_server():
    loaded = modules_after("from whist_client import *; import whist_client.bot_seat")
    assert "websockets" in loaded
    assert "whist_server" not in loaded
