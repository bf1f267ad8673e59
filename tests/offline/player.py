"""A player who speaks to a node with no socket, as the page does to its worker."""

import asyncio
import json

from tests.harness.guest import Guest
from whist_server.device import Device


class _Socket:
    def __init__(self, connect):
        self._frames, self.sent = asyncio.Queue(), []
        self.session = connect(self._frames.put_nowait)

    async def send(self, text):
        self.sent.append(json.loads(text))
        self.session.receive(text)

    async def __aiter__(self):
        while True:
            yield await self._frames.get()


def guest_of(connect):
    return Guest(_Socket(connect))


class Browser:
    """Its rows outlast a start, and can be made to refuse writes."""

    def __init__(self):
        self.rows, self.full, self.device, self.guest = {}, False, None, None

    async def save(self, changes):
        await asyncio.sleep(0)
        if not self.full:
            self.rows = {key: row for key, row in (self.rows | changes).items() if row is not None}
        return not self.full

    async def start(self, levels=("easy", "normal"), rng=None):
        """Any earlier start ends as a closed tab does, with no warning."""
        self.stop()
        self.device = Device(dict(self.rows), self.save, levels, rng)
        self.device.keep_deals_for_the_server()
        await self.device.start()
        self.guest = guest_of(self.device.connect)
        self.guest.me = await self.guest.ask("hello", "me")
        return self.guest

    def stop(self):
        if self.device:
            self.guest.reader.cancel()
            self.device.node.store.up.is_cut = self.device.node.store.down.is_cut = True
            self.device.node.close()

    def outbox(self):
        rows = sorted(key for key in self.rows if key.startswith("outbox/"))
        return [json.loads(self.rows[key]) for key in rows]
