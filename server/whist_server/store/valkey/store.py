"""Keeps a node connected, and hands what it hears to the logs that are open on it."""

import asyncio
import re
from collections.abc import Sequence
from math import inf
from typing import Self

import structlog

from ..interface import Indexed, Kind, LogReader, Saved, Size, StoreError, StoreOptions
from . import scripts
from .log import ValkeyLog, parse_loaded
from .node import Node
from .scrubbing import keep_scrubbing
from .timings import Timings

logger = structlog.get_logger()


def _code(kind: Kind, name: bytes) -> str:
    return name.decode().removeprefix(kind.prefix)


class ValkeyStore:
    def __init__(self, url: str, options: StoreOptions, timings: Timings) -> None:
        self._node = Node(url, options, timings, self._hear)
        self._logs: dict[str, ValkeyLog] = {}
        self._kinds = {kind.name.encode(): kind for kind in options.kinds}
        self._tasks: list[asyncio.Task[None]] = []

    @classmethod
    async def connect(cls, url: str, options: StoreOptions, timings: Timings | None = None) -> Self:
        store = cls(url, options, timings or Timings())
        await store._node.connect()
        store._tasks.append(asyncio.create_task(store._stay_connected()))
        if not options.visiting:
            store._tasks.append(asyncio.create_task(keep_scrubbing(store._node)))
        return store

    @property
    def secret(self) -> bytes:
        return self._node.secret

    def now(self) -> float:
        return self._node.now()

    def count(self, kind: Kind) -> int:
        return max(self._node.counts[kind.name], 0)

    async def open(self, kind: Kind, code: str, reader: LogReader) -> ValkeyLog:
        log = ValkeyLog(self._node, kind, code, reader, self._logs)
        self._logs[log.name] = log
        try:
            await log.open()
        except BaseException:
            log.close()
            raise
        return log

    async def read(self, kind: Kind, code: str) -> Saved | None:
        command = scripts.READ(kind.name_of(code), self._node.now_ms())
        return parse_loaded(*await self._node.link.ask(command))[2]

    async def read_records(self, kind: Kind, keys: Sequence[tuple[str, str]]) -> list[bytes | None]:
        asks = [("HGET", f"whist:records:{kind.name_of(code)}", key) for code, key in keys]
        return list(await asyncio.gather(*map(self._node.link.ask, asks)))

    async def read_index(self, name: str, most: int, up_to: float = inf) -> list[Indexed]:
        (found,) = await self._node.link.ask(scripts.READ_INDEX(name, max(most, 0), up_to))
        return [Indexed(self._kinds[k], _code(self._kinds[k], log), v) for log, k, v in found]

    async def existing(self, kind: Kind, codes: Sequence[str]) -> set[str]:
        asks = [("EXISTS", f"whist:log:{kind.name_of(code)}") for code in codes]
        found = await asyncio.gather(*map(self._node.link.ask, asks))
        return {code for code, exists in zip(codes, found, strict=True) if exists}

    async def codes(self, kind: Kind) -> list[str]:
        (found,) = await self._node.link.ask(scripts.NAMES(kind.name))
        return sorted(_code(kind, name) for name in found)

    async def in_use(self, kind: Kind) -> list[str]:
        (found,) = await self._node.link.ask(scripts.IN_USE(kind.name))
        return sorted({_code(kind, name) for name in found})

    async def delete(self, kind: Kind, code: str) -> None:
        name, link = kind.name_of(code), self._node.link
        command = scripts.DELETE(kind.name, name, link.name, int(kind.scrub_deleted))
        found = await link.ask(command, first=lambda _: self._hear(f"gone {name} ".encode()))
        self._node.counts[kind.name] -= found

    async def make_room(self, kind: Kind) -> bool:
        freed = await self._node.link.ask(scripts.MAKE_ROOM(kind.name, self._node.now_ms()))
        self._node.counts[kind.name] -= freed
        return bool(freed)

    async def size(self) -> Size:
        found = re.search(rb"used_memory:(\d+)", await self._node.link.ask((b"INFO", b"memory")))
        return Size(int(found[1]) if found else 0)

    async def healthy(self) -> bool:
        return await self._node.probe()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        await self._node.close()

    def _hear(self, news: bytes) -> None:
        kind, name, body = news.split(b" ", 2)
        if log := self._logs.get(name.decode()):
            log.hear(kind, body)

    async def _stay_connected(self) -> None:
        node = self._node
        while True:
            try:
                async with asyncio.timeout(node.timings.beat):
                    fault = await node.link.closed()
            except TimeoutError:
                await self._beat()
            else:
                await self._reconnect(fault)

    async def _beat(self) -> None:
        try:
            if await self._node.beat(self._node.link):
                self._catch_up()
            for log in list(self._logs.values()):
                log.review()
            await self._node.probe()
        except StoreError as fault:
            self._node.link.drop(fault)

    async def _reconnect(self, fault: StoreError) -> None:
        logger.error("store_failed", error=str(fault))
        told = {str(fault)}
        while not self._node.link.up:
            try:
                await self._node.connect()
            except StoreError as error:
                if str(error) not in told and len(told) < 5:
                    told.add(str(error))
                    logger.error("store_failed", error=str(error))
                await asyncio.sleep(self._node.timings.reconnect)
        logger.info("store_recovered")
        self._catch_up()

    def _catch_up(self) -> None:
        for log in list(self._logs.values()):
            log.catch_up()
