"""As little of a WebSocket as a benchmark needs. A full client costs more than a fast server."""

import asyncio
from typing import cast

TEXT, BINARY, CLOSE, PING, PONG = 0x81, 0x82, 0x88, 0x89, 0x8A
_MASK = b"\x37\xfa\x21\x3d"  # not zero, which some servers skip


def header(kind: int, size: int, mask_bit: int = 0) -> bytes:
    if size < 126:
        return bytes((kind, mask_bit | size))
    return bytes((kind, mask_bit | 126)) + size.to_bytes(2)


def masked(payload: bytes, mask: bytes) -> bytes:
    size = len(payload)
    key = (mask * (size // 4 + 1))[:size]
    return (int.from_bytes(payload) ^ int.from_bytes(key)).to_bytes(size)


class Socket(asyncio.Protocol):
    """A client for unfragmented frames. Counts its bytes, frame headers and pings included."""

    def __init__(self) -> None:
        self.sent = self.received = self.frames = 0
        self._transport: asyncio.Transport | None = None
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._rest, self._upgraded, self._gone = b"", False, asyncio.Event()
        self._opened: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def on_frame(self, payload: bytes) -> None:
        raise NotImplementedError

    def on_lost(self) -> None:
        """The server closed the connection."""

    async def open(self, source: str, port: int, path: str) -> None:
        """Or opens it again, after `close`."""
        if self.received:
            await self._gone.wait()
            self._start_afresh()
        transport, _ = await asyncio.get_running_loop().create_connection(
            lambda: self, "127.0.0.1", port, local_addr=(source, 0)
        )
        transport.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: U2hvcnQgV2hpc3QgbG9hZA==\r\n\r\n".encode()
        )
        status = await self._opened
        if status.split()[1:2] != [b"101"]:
            raise ConnectionError(f"the WebSocket was refused: {status!r}")

    def send(self, kind: int, payload: bytes) -> None:
        if self._transport:
            frame = header(kind, len(payload), 0x80) + _MASK + masked(payload, _MASK)
            self.sent += len(frame)
            self._transport.write(frame)

    def close(self) -> None:
        if transport := self._transport:
            self.send(CLOSE, (1001).to_bytes(2))  # as a browser does when its tab is closed
            self._transport = None
            transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._gone.set()
        if not self._opened.done():
            self._opened.set_result(b"")
        elif self._transport:
            self._transport = None
            self.on_lost()

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        if self._rest:
            data, self._rest = self._rest + data, b""
        if not self._upgraded:
            head, blank_line, body = data.partition(b"\r\n\r\n")
            if not blank_line:
                self._rest = data
                return
            self._upgraded, data = True, body
            self._opened.set_result(head.partition(b"\r\n")[0])
        at, end = 0, len(data)
        while at + 2 <= end:
            kind, size, start = data[at], data[at + 1], at + 2
            if size > 125:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            at = start + size
            if kind <= BINARY:
                self.frames += 1
                self.on_frame(data[start:at])
            elif kind == PING:
                self.send(PONG, data[start:at])
        if at < end:
            self._rest = data[at:]


async def http(port: int, path: str, post: bytes | None = None) -> bytes:
    """The body of the answer to a GET, or to a POST of JSON."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    method = "POST" if post else "GET"
    head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
    if post:
        head += f"Content-Type: application/json\r\nContent-Length: {len(post)}\r\n"
    try:
        writer.write(f"{head}\r\n".encode() + (post or b""))
        status, _, body = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if status.split()[1:2] != [b"200"]:
        raise ConnectionError(f"{path} answered {status[:40]!r} {body[:200]!r}")
    return body
