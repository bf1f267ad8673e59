"""A real Valkey or Redis on a free port, and a relay through which the way to it can fail."""

import asyncio
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from .tools import free_port, tool
from .waiting import eventually

_QUICK_LOG = ("--appendonly", "yes", "--appendfsync", "no")


class Valkey:
    """Started again, it keeps its port and its files. `async with` starts it and ends it."""

    def __init__(self, folder, *settings, password=None, config=None, fake_clock=False):
        self.folder, self.port, self.process = folder / "valkey", free_port(), None
        self.folder.mkdir(parents=True)
        self.settings = [*settings, *(["--requirepass", password] if password else [])]
        self._password = password
        # Only the process is ever killed, so the tests needn't wait for the disk.
        self._basis = [config] if config else ["--save", "", *_QUICK_LOG]
        self._environment = self._with_fake_clock() if fake_clock else None

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            tool("valkey-server", "redis-server"),
            *self._basis,
            *("--bind", "127.0.0.1", "--port", str(self.port), "--dir", self.folder),
            *("--logfile", self.folder.with_suffix(".log"), *self.settings),
            env=self._environment,
        )
        await eventually(self._answers, "Valkey to start")
        return self

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()

    def shift_clock(self, seconds):
        """With `fake_clock`: from now on its wall clock is this far from the true time."""
        (new := self.folder.with_suffix(".new")).write_text(f"{seconds:+}")
        new.replace(self.folder.with_suffix(".clock"))

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    async def ask(self, *command, db=0):
        options = {"password": self._password, "protocol": 2, "retry": Retry(NoBackoff(), 0)}
        async with Redis(host="127.0.0.1", port=self.port, db=db, **options) as client:
            return await client.execute_command(*command)

    def copy_files(self):
        """What a disk that lags would hold. `start_from` brings it back."""
        return shutil.copytree(self.folder, self.folder.with_name("valkey-earlier"))

    async def start_from(self, copy):
        """With None it starts empty-handed."""
        shutil.rmtree(self.folder)
        shutil.copytree(copy, self.folder) if copy else self.folder.mkdir()
        await self.start()

    def _with_fake_clock(self):
        # The `faketime` command would take our signals, so it only names its library.
        asking = [tool("faketime"), "-m", "-f", "+0", "printenv", "LD_PRELOAD"]
        self.shift_clock(0)
        return os.environ | {
            "LD_PRELOAD": subprocess.check_output(asking, text=True).strip(),
            "FAKETIME_TIMESTAMP_FILE": str(self.folder.with_suffix(".clock")),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        }

    async def _answers(self):
        assert self.process.returncode is None, self.folder.with_suffix(".log").read_text()
        with suppress(RedisError):
            return await self.ask("PING")


class Relay:
    """Passes bytes between its own port and Valkey's, until told otherwise."""

    def __init__(self, valkey):
        self.valkey, self._ends, self._jobs = valkey, [], set()
        self.refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._lose_after = self._hold = None
        self.held = None
        """The request that `hold` caught, and the connection that it was meant for."""

    @property
    def url(self):
        return f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        if self.held:
            self.held[1].transport.abort()
        await asyncio.gather(*self._jobs)

    def cut(self):
        """Until `mend`."""
        self.refusing = True
        while self._ends:
            self._ends.pop().transport.abort()

    def mend(self):
        self.refusing = False

    @contextmanager
    def paused(self):
        """The node hears nothing meanwhile, and its connection stays open."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def lose_answer_to(self, text, then_refuse=False):
        """The next request that holds `text` gets through, and the connection then breaks."""
        self._lose_after = (text, then_refuse)

    def hold(self, text):
        """The next request that holds `text` is kept back, and the node's connection breaks."""
        self._hold = text

    async def release(self):
        """Delivers the held request late, and returns once Valkey has run it."""
        request, upstream, answers = self.held
        upstream.write(request + b"ECHO released\r\n")
        await answers.readuntil(b"released")

    async def _serve(self, requests, node):
        self._jobs.add(asyncio.current_task())
        self._ends.append(node)
        with suppress(OSError):
            if not self.refusing:
                answers, upstream = await asyncio.open_connection("127.0.0.1", self.valkey.port)
                await self._relay(requests, node, answers, upstream)
        node.transport.abort()

    async def _relay(self, requests, node, answers, upstream):
        back = asyncio.create_task(self._copy(answers, node))
        try:
            while request := await requests.read(1 << 20):
                if self._hold and self._hold in request:
                    self._hold, self.held, upstream = None, (request, upstream, answers), None
                    return
                upstream.write(request)
                if self._lose_after and self._lose_after[0] in request:
                    (_, self.refusing), self._lose_after = self._lose_after, None
                    back.cancel()
                    await asyncio.wait([back])
                    upstream.write(b"ECHO delivered\r\n")
                    await answers.readuntil(b"delivered")
                    return
        finally:
            back.cancel()
            if upstream:
                upstream.close()

    async def _copy(self, answers, node):
        with suppress(OSError):
            while data := await answers.read(1 << 20):
                await self._flowing.wait()
                node.write(data)
        node.transport.abort()


@pytest.fixture(name="valkey")
async def valkey_fixture(tmp_path):
    async with Valkey(tmp_path) as valkey:
        yield valkey


@pytest.fixture(name="relay")
async def relay_fixture(valkey):
    async with Relay(valkey) as relay:
        yield relay
