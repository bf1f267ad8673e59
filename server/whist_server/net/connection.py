"""One socket: an HTTP request and its answer, or a WebSocket and its session.

This drives websockets' sans-I/O layer directly. Its asyncio server spends two tasks and a queue on
each connection, which is more than a whole move may cost (see docs/performance.md).
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from typing import cast

from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..live.session import Session
from .gate import Gate
from .http import plain

_LARGEST_MESSAGE = 64 * 1024
_LARGEST_REQUEST = 32 * 1024
_LARGEST_BACKLOG = 256 * 1024
_BITE = 2048
# Pings and fragments pass by the session's rate limit. This many between two checks is a flood.
_MOST_ODD_FRAMES = 5000
_LINGER_SECONDS = 5.0
_OPEN, _TEXT = State.OPEN, Opcode.TEXT

http11.MAX_LINE_LENGTH = 16 * 1024  # the default leaves no room for 8 KB of cookies


@lru_cache(maxsize=1024)
def _header(length: int) -> bytes:
    """A server's frames aren't masked, so all text frames of one length start alike."""
    return Frame(_TEXT, bytes(length)).serialize(mask=False)[:-length]


class Connection(asyncio.Protocol):
    def __init__(self, gate: Gate, everybody: set["Connection"]) -> None:
        self._gate, self._everybody = gate, everybody
        self._protocol = ServerProtocol(max_size=_LARGEST_MESSAGE)
        self._session: Session | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._answering: asyncio.Task[None] | None = None
        self._request_size, self._unread, self._paused = 0, b"", False
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._silent_checks = self._odd_frames = 0

    # What the event loop calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(_LARGEST_BACKLOG)
        self._peer = (transport.get_extra_info("peername") or ("",))[0]
        self._everybody.add(self)
        self._after(self._gate.hall.config.handshake, self.abort)
        if refusal := self._gate.count_in(self._peer):
            self._respond(refusal)
            self._transport.close()

    def data_received(self, data: bytes) -> None:
        if len(data) <= _BITE and not self._unread:
            self._parse(data)
        else:
            self._unread += data
            self._read_on()

    def pause_writing(self) -> None:
        """Waiting for a slow reader would hold up its table, and buffering would have no end."""
        self._drop("not_reading")

    def connection_lost(self, exc: Exception | None) -> None:
        self._end_session()
        for job in (self._timer, self._answering):
            if job:
                job.cancel()
        self._everybody.discard(self)
        self._gate.count_out(self._peer)

    # What the session and the server call

    def send(self, frame: bytes) -> None:
        if self._session and not self._transport.is_closing():
            self._transport.write(_header(len(frame)) + frame)

    def pause_reading(self) -> None:
        self._paused = True
        if not self._transport.is_closing():
            self._transport.pause_reading()

    def resume_reading(self) -> None:
        self._paused = False
        asyncio.get_running_loop().call_soon(self._read_on)

    def go_away(self) -> None:
        if self._session:
            self._close(CloseCode.GOING_AWAY, "The server is stopping.")
        else:
            self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    # Reading

    def _read_on(self) -> None:
        """In bites, so that a session that has enough to do can stop a flood being parsed."""
        while self._unread and not self._paused and not self._transport.is_closing():
            bite, self._unread = self._unread[:_BITE], self._unread[_BITE:]
            self._parse(bite)
        if not self._paused and not self._transport.is_closing():
            self._transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        protocol = self._protocol
        self._silent_checks = 0
        if not self._session:
            self._request_size += len(data)
        protocol.receive_data(data)
        for event in protocol.events_received():
            if type(event) is not Frame:
                self._on_request(cast(Request, event))
            elif event.opcode is _TEXT and event.fin and self._session:
                self._session.receive(bytes(event.data))
            else:
                self._on_other_frame(event)
        if protocol.writes or not self._session:  # a close, too, leaves something to write
            self._after_unusual_data()

    # HTTP

    def _on_request(self, request: Request) -> None:
        if self._request_size > _LARGEST_REQUEST:
            return
        if not self._gate.wants_websocket(request):
            self._answering = asyncio.create_task(self._answer(request))
            return
        admitted = self._gate.admit(self._peer, request)
        if isinstance(admitted, Response):
            self._respond(admitted)
            return
        self._session = Session(self._gate.hall, self, admitted)
        self._respond(self._protocol.accept(request))
        request.headers.clear()  # the parser keeps the request for as long as it lives
        if self._session:
            self._after(self._gate.hall.config.ping_after, self._check)

    async def _answer(self, request: Request) -> None:
        self._respond(await self._gate.site.answer(request))

    def _respond(self, response: Response) -> None:
        if not self._protocol.eof_sent:
            self._protocol.send_response(response)
        self._flush()

    # WebSocket

    def _on_other_frame(self, frame: Frame) -> None:
        self._odd_frames += 1
        if self._odd_frames == _MOST_ODD_FRAMES:
            self._drop("flood")
        if frame.opcode in (_TEXT, Opcode.BINARY):
            self._fragments = (frame.opcode, bytearray(frame.data))
        elif frame.opcode is Opcode.CONT and self._fragments:
            self._fragments[1].extend(frame.data)
        else:
            return  # the protocol has answered it already
        if frame.fin and self._session:
            (opcode, whole), self._fragments = self._fragments, None
            self._session.receive(bytes(whole) if opcode is _TEXT else None)

    def _after_unusual_data(self) -> None:
        if self._protocol.state is State.CONNECTING and self._request_size > _LARGEST_REQUEST:
            too_large = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._respond(plain(too_large, "The request's headers are too large."))
        self._flush()

    def _check(self) -> None:
        """The connection's one timer: it finds those that are half open, or idle at no table."""
        self._silent_checks += 1
        self._odd_frames = 0
        if self._silent_checks > 2:
            self._drop("silent")
        elif self._session and self._session.idle_too_long:
            self._close(CloseCode.NORMAL_CLOSURE, "Idle for too long at no table.")
        else:
            if self._silent_checks == 2:
                self._protocol.send_ping(b"")
                self._flush()
            self._after(self._gate.hall.config.ping_after, self._check)

    def _close(self, code: CloseCode, reason: str) -> None:
        self._protocol.send_close(code, reason)
        self._flush()

    def _flush(self) -> None:
        """Writes what the protocol has to say for itself: handshakes, pongs and goodbyes."""
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                with suppress(OSError):  # the other end has gone already
                    self._transport.write_eof()
        if self._session and self._protocol.state is not _OPEN:
            self._end_session()
            self._after(_LINGER_SECONDS, self.abort)

    def _drop(self, cause: str) -> None:
        self._gate.hall.metrics.dropped.labels(cause).inc()
        self.abort()

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, then)
