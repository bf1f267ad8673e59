import json
from random import Random

import pytest

from tests.harness.deals import a_deal
from whist_server.names import read_name
from whist_server.refusal import Refusal
from whist_server.session.decoding import decode, id_of


def create(name):
    return read_name(decode(json.dumps({"type": "create", "name": name})).name)


@pytest.mark.parametrize(
    "name", ["Bob 🐺", "Łęcki", "Name<text>", "👩‍👩‍👧", "علی\u200cرضا", "x" * 40, "🂡" * 40, "李"]
)
def test_a_name_is_kept_as_typed_but_trimmed(name):
    assert create(f"  {name}\u3000") == name


@pytest.mark.parametrize(
    "name", ["", "   ", "x" * 41, "a\nb", "a\x00", "\u200b\u200d", "\u3164", "\u0301", "a\ud800"]
)
def test_a_name_must_be_short_visible_and_free_of_controls(name):
    with pytest.raises(Refusal) as caught:
        create(name)
    assert caught.value.code == "bad_message"


@pytest.mark.parametrize(
    ("frame", "command_id"),
    [
        ("not json", None),
        ('[{"type": "ping", "id": 1}]', None),
        ('{"id": 7}', 7),
        ('{"type": "dance", "id": "a"}', "a"),
        ('{"type": "play", "card": "AS\\n", "id": 0}', 0),
        ('{"type": "play", "card": "AS", "turn": "1", "id": 2}', 2),
        ('{"type": "chat", "text": "", "id": 3}', 3),
        ('{"type": "chat", "text": "\\ud800", "id": 4}', 4),
        ('{"type": "ping", "id": "\\ud800"}', None),
        ('{"type": "ping", "id": true}', None),
        ('{"type": "' + "x" * 60000 + '"}', None),
        ('{"type": "ping", "x": ' + "[" * 65000, None),
        (b'{"type": "chat", "text": "\xff"}', None),
        (None, None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_frame_gets_a_short_message_and_its_id_back(frame, command_id):
    with pytest.raises(Refusal) as caught:
        decode(frame)
    assert (caught.value.code, id_of(frame)) == ("bad_message", command_id)
    assert len(caught.value.message) < 300


ODD = [None, True, -1, 2**70, 1.5, "", "N", "AS", "\0", "\ud800", "é" * 400, [], [[]], {}, [1] * 70]


def mutated(value, rng):
    if rng.random() < 0.08:
        return rng.choice(ODD)
    if isinstance(value, dict) and rng.random() < 0.8:
        return {k: mutated(v, rng) for k, v in value.items() if rng.random() > 0.03}
    if isinstance(value, list) and rng.random() < 0.3:
        return [mutated(item, rng) for item in value]
    return value


def fuzzed(rng, table, token):
    kinds = "create join resume watch peek start play ready chat leave ping change_seat cut"
    kinds += " configure remove call_stand_in back hint review export invite"
    fields = {"name": "Ann", "table": table, "token": token, "card": "AS", "text": "hi", "deal": 1}
    fields |= {"seat": rng.choice("NESW"), "pace": "instant", "base": "http://[::1]:1/", "id": 1}
    kind = rng.choice(kinds.split())
    fields["deals"] = [1] if kind == "export" else [a_deal()]
    if rng.random() < 0.1:
        fields["deal_code"] = "a" * 32
    text = json.dumps(mutated({"type": kind, **fields}, rng))
    if rng.random() < 0.2:
        at = rng.randrange(len(text))
        text = (
            text[:at] + rng.choice(['"', "\\", "}", "[", "é", ""]) + text[at + rng.randrange(4) :]
        )
    return text


async def test_no_frame_gets_anything_but_an_answer_or_a_refusal(serve, pytestconfig):
    server, rng = await serve("--no-rate-limits"), Random(1)
    codes = set()
    for _ in range(10 * pytestconfig.getoption("longer")):
        host, fuzzer = await server.host(wait=True), await server.guest()
        for _ in range(300):
            await fuzzer.socket.send(fuzzed(rng, host.table, host.token))
        await fuzzer.send("dance", id="last")
        await fuzzer.until(lambda f=fuzzer: any(m.get("id") == "last" for m in f.log[-99:]))
        codes |= {error["code"] for error in fuzzer.all("error")}
        await server.drop_guests()
    assert {"bad_message", "not_seated", "unknown_table", "already_at_table"} <= codes
    assert "unavailable" not in codes
    assert {line["level"] for line in server.logged()} == {"info"}


@pytest.mark.parametrize("kind", ["create", "join", "find_table", "rename"])
async def test_every_way_of_giving_a_name_checks_it(serve_here, kind):
    server = await serve_here()
    host = await server.host()
    sender = host if kind == "rename" else await server.guest()
    assert await sender.refusal(kind, table=host.table, name="a\nb") == "bad_message/bad_name"
