import ast
import json
import re
from typing import get_args

import pytest

from tests.docs.pages import blocks, page, quoted, rows, section
from tests.harness.tools import ROOT
from whist_protocol import clubs, notifications, players, practice, tournaments
from whist_protocol.answers import Answer
from whist_protocol.commands import Command
from whist_protocol.events import Event
from whist_protocol.schema import schema
from whist_server.bots.reasons import Reason

PAGE = page("protocol.md")
PARTS = {name: part for name, part in schema()["$defs"].items() if "properties" in part}
SHAPES = {name for name, part in PARTS.items() if "type" not in part["properties"]}
IN_SCHEMA_ONLY = {
    name
    for module in (clubs, notifications, players, practice, tournaments)
    for name in SHAPES & set(vars(module))
    if getattr(module, name).__module__ == module.__name__
}


def listed(heading, first_column):
    """Each row's fields, with a `?` on the optional ones."""
    return {
        name.strip("`"): set(fields.replace("`", "").replace(",", "").split())
        for name, fields, _ in rows(section(PAGE, heading), first_column)
    }


def fields(name, *, but=()):
    part = PARTS[name]
    return {f + "?" * (f not in part["required"]) for f in part["properties"] if f not in but}


@pytest.mark.parametrize(
    ("heading", "union", "shared"),
    [("Commands", Command, "id"), ("Answers", Answer, "id"), ("Events", Event, "seq")],
)
def test_it_lists_every_message_with_its_fields(heading, union, shared):
    assert listed(heading, "type") == {
        message.__struct_config__.tag: fields(message.__name__, but=("type", shared))
        for message in get_args(union)
    }


def test_it_lists_every_shape_of_a_table_with_its_fields():
    assert listed("Shapes", "shape") == {name: fields(name) for name in SHAPES - IN_SCHEMA_ONLY}


def test_the_schema_describes_the_other_shapes():
    assert {"DriveNews", "PastDeal", "Member"} <= IN_SCHEMA_ONLY
    assert all(PARTS[name].get("description") for name in IN_SCHEMA_ONLY)


def test_it_gives_every_value_that_the_schema_names_for_an_open_set():
    parts = json.dumps([part for name, part in PARTS.items() if name not in IN_SCHEMA_ONLY])
    described = re.findall(r'(?:"|: )((?:\w+, )*\w+ or \w+); an open set', parts)
    values = {value for words in described for value in re.split(", | or ", words)}
    assert {"table_gone", "at_four", "stand_in"} <= values
    assert values <= {word.strip('"') for word in quoted(PAGE.replace("```", ""))}


def test_it_lists_every_reason_for_a_card():
    table = rows(section(PAGE, "Reasons for a card"), "when")
    assert {reason for _, cell in table for reason in quoted(cell)} == set(map(str, Reason))


def refusals_in_the_source():
    """Each `(code, reason)` that is spelt out where the server refuses something."""
    for file in (ROOT / "server").rglob("*.py"):
        if file.parent.name == "net":  # its refusals are HTTP statuses, not `error` messages
            continue
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            given = [*call.args, *(keyword.value for keyword in call.keywords)]
            first, second, third, *_ = [
                *(arg.value if isinstance(arg, ast.Constant) else None for arg in given),
                *(None, None, None),
            ]
            if name == "Refusal" and first and (third or len(given) == 2):
                yield first, third or ""
            elif name == "not_allowed":
                yield "not_allowed", first
            elif name == "take" and given:
                yield "rate_limited", second or ""


def test_it_lists_every_error_and_reason():
    table = rows(section(PAGE, "Errors"), "code")
    documented = {(code.strip("`"), r) for code, cell, _ in table for r in quoted(cell) or [""]}
    table = rows(section(PAGE, "Errors"), "reason")
    documented |= {("not_allowed", reason) for cell, _ in table for reason in quoted(cell)}
    assert documented == set(refusals_in_the_source())


def test_the_readme_shows_a_piece_of_the_transcript():
    (piece,) = blocks((ROOT / "README.md").read_text(encoding="utf-8"), "text")
    assert " ".join(piece.split()) in " ".join(blocks(PAGE, "transcript")[0].split())


def steady(message):
    """Without what differs from one run to the next. A null is the same as no field."""
    message = {field: value for field, value in message.items() if value is not None}
    if message["type"] == "snapshot":
        return json.loads(re.sub(r'"id": "\w{8}"', '"id": ""', json.dumps(message)))
    if message["type"] == "joined":
        return message | {"table": len(message["table"]), "token": None, "waited": None}
    if message["type"] == "card_played" and message["seq"] == 121:  # East's choice of discards
        return message | {"card": None}
    return message


async def test_the_transcript_is_what_a_server_says(serve_here):
    (transcript,) = blocks(PAGE, "transcript")
    guest, heard = await (await serve_here()).guest(), 0

    def told():
        return [message for message in guest.log if message["type"] != "may"]

    for mark, text in re.findall(r"^([<>…]) (.*\n(?: .*\n)*)", transcript, re.MULTILINE):
        if mark == ">":
            await guest.socket.send(text)
        elif mark == "<":
            frame = json.loads(text)
            start, heard = heard, heard + len(frame)
            await guest.until(lambda heard=heard: len(told()) >= heard)
            assert list(map(steady, told()[start:heard])) == list(map(steady, frame))
        else:
            await guest.play(last_deal=1)
            await guest.finished(1)
            heard = told().index(guest.all("card_played")[-1])
    assert heard == len(told()) > 100
