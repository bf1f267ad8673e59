"""A socket that has become a WebSocket, and its session.

This drives websockets' sans-I/O layer directly. Its asyncio server spends two tasks and a queue on
each connection, which is more than a whole move may cost (see docs/performance.md).
"""

import asyncio
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus

from websockets import http11
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..session.session import Session
from .connection import Connection
from .messages import Request, Response, plain
from .site import Site

_LARGEST_MESSAGE = 64 * 1024
_LARGEST_BACKLOG = 256 * 1024
_BITE = 2048
# Pings and fragments pass by the session's rate limit. This many between two checks is a flood.
_MOST_ODD_FRAMES = 5000
_LINGER_SECONDS = 5.0
_PROBE_SECONDS = 3.0
_OPEN, _TEXT = State.OPEN, Opcode.TEXT


@lru_cache(maxsize=1024)
def _header(length: int) -> bytes:
    """A server's frames aren't masked, so all text frames of one length start alike."""
    return Frame(_TEXT, bytes(length)).serialize(mask=False)[:-length]


class WebSocket(Connection):
    def __init__(self, site: Site, everybody: set[Connection]) -> None:
        super().__init__(site, everybody)
        self._protocol = ServerProtocol(state=_OPEN, max_size=_LARGEST_MESSAGE)
        self._session: Session | None = None
        self._unread, self._paused = b"", False
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._silent_checks = self._odd_frames = 0

    def open(
        self, transport: asyncio.Transport, peer: str, request: Request, early: bytes
    ) -> Response | None:
        """Takes the socket over from HTTP, or says why not. `early` came after the request."""
        asked = http11.Request(request.path, request.headers, protocol=f"HTTP/{request.version}")
        answer = self._protocol.accept(asked)
        if answer.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            text = "That is not the handshake of a WebSocket of version 13."
            return plain(HTTPStatus.BAD_REQUEST, text, {"Sec-WebSocket-Version": "13"})
        admitted = self._site.admit(peer, request)
        if isinstance(admitted, Response):
            return admitted
        self._take_over(transport, peer)
        transport.set_protocol(self)
        transport.set_write_buffer_limits(_LARGEST_BACKLOG)
        transport.write(answer.serialize())
        self._session = self._site.node.connect(self, admitted, self._site.cookie_key(request))
        self._session.caller.on_close.append(lambda: self._site.limits.let_out(admitted))
        self._after(self._site.config.ping_after, self._check)
        self._unread = early
        self._read_on()
        return None

    # What the event loop calls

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
        super().connection_lost(exc)

    # What the session and the server call

    def send(self, frame: bytes) -> None:
        if self._session and not self._transport.is_closing():
            self._transport.write(_header(len(frame)) + frame)

    def probe(self) -> None:
        if self._session and self._silent_checks < 2:  # or else a ping is out already
            self._silent_checks = 1
            self._check()
        if self._session:
            self._after(min(_PROBE_SECONDS, self._site.config.ping_after), self._check)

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
            super().go_away()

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
        protocol.receive_data(data)
        for frame in protocol.events_received():
            assert isinstance(frame, Frame)
            if frame.opcode is _TEXT and frame.fin:
                self._on_text(bytes(frame.data))
            else:
                self._on_other_frame(frame)
        if writes := protocol.data_to_send():  # a close, too, leaves something to write
            self._write(writes)

    def _on_text(self, text: bytes) -> None:
        if not text.isascii():
            try:
                text.decode()
            except UnicodeDecodeError:
                self._protocol.fail(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
                self._flush()
        if self._session:
            self._session.receive(text)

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
        if frame.fin:
            (opcode, whole), self._fragments = self._fragments, None
            if opcode is _TEXT:
                self._on_text(bytes(whole))
            elif self._session:
                self._session.receive(None)

    # Keeping and ending it

    def _check(self) -> None:
        """The connection's one timer: it finds those that are half open, or idle at no table."""
        self._silent_checks += 1
        self._odd_frames = 0
        if self._silent_checks > 2:
            self._drop("silent")
        elif self._session and self._session.is_idle:
            self._close(CloseCode.NORMAL_CLOSURE, "Idle for too long at no table.")
        else:
            if self._silent_checks == 2:
                self._protocol.send_ping(b"")
                self._flush()
            self._after(self._site.config.ping_after, self._check)

    def _close(self, code: CloseCode, reason: str) -> None:
        self._protocol.send_close(code, reason)
        self._flush()

    def _flush(self) -> None:
        self._write(self._protocol.data_to_send())

    def _write(self, writes: list[bytes]) -> None:
        """What the protocol has to say for itself: pings, pongs and goodbyes."""
        for data in writes:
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
        self._site.node.metrics.dropped.labels(cause).inc()
        self.abort()

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()
