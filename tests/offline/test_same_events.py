"""The worker, with the very files that a browser gets, plays as the server does."""

import gzip
import json
import subprocess
from random import Random
from types import SimpleNamespace

from tests.harness.tools import ROOT, tool
from tests.offline.player import guest_of
from whist_server.config import Config
from whist_server.kinds import KINDS
from whist_server.node import Node
from whist_server.offline.kit import Kit
from whist_server.session.limits import Address
from whist_server.store import open_store
from whist_server.store.interface import StoreOptions
from whist_server.workers.pool import Pools

SEED = 31
TABLES = [
    {"level": "easy"},
    {"level": "normal", "partner": "easy", "rules": {"game": "classic", "length": 3}},
    {"level": "normal", "rules": {"game": "tricks", "length": 2, "trumps": ["NT", "H"]}},
]


async def play_natively(path):
    store, config = (
        await open_store(str(path), StoreOptions(KINDS)),
        Config(listing=False, rate_limits=False),
    )
    node = Node(store, config, Pools(), rng=Random(SEED))

    def connect(post):
        return node.connect(SimpleNamespace(send=post), Address(config, node.clock))

    guest, steps = guest_of(connect), []

    async def step(kind, answer=None, **fields):
        """Goes on only when the table waits for us again, so that nothing depends on timing."""
        seen = len(guest.log)
        await guest.send(kind, **fields)

        def settled():
            news = [message["type"] for message in guest.log[seen:]]
            assert "error" not in news, guest.log[-1]
            if answer:
                return answer in news
            return "score" in news or ({"turn", "snapshot"} & {*news} and guest.legal)

        await guest.until(settled, kind)
        steps.append((guest.socket.sent[-1], len(guest.log)))

    for table in TABLES:
        await step("create", name="Ala", pace="instant", **table)
        for number in (1, 2):
            for trick in range(13):
                await step("hint", "hint")
                if trick == 3:
                    await step("play", card=guest.legal[0])
                    await step("take_back")
                await step("play", card=guest.all("hint")[-1]["card"])
            await step("review", "review", deal=number)
            if number == 1:
                await step("ready")
        if table is TABLES[-1]:
            await step("par", "par", deal=1)
        await step("leave", "left")
    guest.reader.cancel()
    node.close()
    await store.close()
    return steps, guest.log


def without_secrets(messages):
    """Codes, tokens and ids come from the system, and not from the seed."""
    text = json.dumps(messages)
    for message in messages:
        if message["type"] == "joined":
            text = text.replace(message["table"], "").replace(message["token"], "")
        if message["type"] == "snapshot":
            for person in message["people"].values():
                text = text.replace(person["id"], "")
    return json.loads(text)


async def test_seeded_deals_give_the_same_messages_natively_and_in_pyodide(offline_files, tmp_path):
    kit, folder = Kit(), tmp_path / "files"
    folder.mkdir()
    for part in kit.parts.values():
        for name, pieces in part.files.items():
            packed = b"".join(kit.pieces[piece.url] for piece in pieces)
            (folder / name).write_bytes(gzip.decompress(packed))
    steps, native = await play_natively(tmp_path / "tables.db")

    command = [tool("node"), "--liftoff-only", ROOT / "tests/offline/under-node.js", folder]
    ran = subprocess.run(
        [*command, str(SEED)], input=json.dumps(steps), text=True, capture_output=True, timeout=280
    )
    assert ran.returncode == 0, ran.stderr[-3000:]
    assert without_secrets(json.loads((folder / "heard.json").read_bytes())) == without_secrets(
        native
    )
    kinds = [message["type"] for message in native]
    assert (kinds.count("score"), kinds.count("review"), kinds.count("par")) == (6, 6, 1)
