"""A reader that only remembers what it is told, for testing stores without tables."""

import asyncio

from tests.harness.waiting import PATIENCE
from whist_server.store.interface import Kind, Outcome, Write

CODE = "TABLE"
# As in the released samples, so that no test of a store changes when the server gains a kind.
KINDS = TABLE, TOURNAMENT_TABLE, PLAYER, TOURNAMENT = (
    Kind("table", "", opening_renews=False),
    Kind("tournament_table", "tournament_table:", opening_renews=False, scrub_deleted=False),
    Kind("player", "player:", keep=365 * 86400),
    Kind("tournament", "tournament:"),
)


async def record(store, key, code=CODE, kind=TABLE):
    (found,) = await store.read_records(kind, [(code, key)])
    return found


class Copy:
    def __init__(self):
        self.saved, self.entries, self.heard, self.log = None, [], [], None

    @classmethod
    async def of(cls, store, code=CODE, kind=TABLE):
        copy = cls()
        copy.log = await store.open(kind, code, copy)
        return copy

    @classmethod
    async def new(cls, store, *entries, code=CODE, kind=TABLE, **first):
        """Of a new log, with these entries after its first snapshot."""
        copy = await cls.of(store, code, kind)
        await copy.store(b"opening", snapshot=b"start", **first)
        for entry in entries:
            await copy.store(entry)
        return copy

    def restore(self, saved):
        self.saved, self.entries = saved, list(saved.entries) if saved else []
        self.heard.append("restore")

    def follow(self, entry):
        self.entries.append(entry)
        self.heard.append(entry)

    def presence_changed(self):
        self.heard.append("presence")

    def start(self, entry=None, **more):
        """Starts an append, and returns the future of its outcome. No entry: only the check."""
        outcome = asyncio.get_running_loop().create_future()

        def done(result):
            self.heard.append(result)
            if entry is not None and result is Outcome.STORED:
                self.entries = [] if more.get("snapshot") else [*self.entries, entry]
            outcome.set_result(result)

        self.log.append(None if entry is None else Write(entry, **more), done)
        assert not outcome.done()
        return outcome

    async def append(self, entry=None, **more):
        return await asyncio.wait_for(self.start(entry, **more), PATIENCE)

    async def store(self, entry=None, **more):
        """Decides again for as long as it is overtaken, as a replica does."""
        while (outcome := await self.append(entry, **more)) is Outcome.OVERTAKEN:
            pass
        assert outcome is Outcome.STORED
