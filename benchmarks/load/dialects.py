"""All that differs between servers for a client: how to sit down, and how messages are packed."""

from typing import Any, Protocol

import msgspec

from .wire import BINARY, TEXT, Socket, http

Fields = dict[str, Any]


class Message(msgspec.Struct, gc=False):
    """The fields that the generator reads, of any message from a server."""

    type: str = ""
    seq: int = 0
    seat: str | None = None
    legal: list[str] | None = None
    table: str | None = None
    token: str | None = None
    key: str | None = None
    code: str | None = None


class Dialect(Protocol):
    async def enter(self, socket: Socket, source: str, port: int, how: str, fields: Fields) -> None:
        """Connects, and asks to `create` or `join` a table."""

    def send(self, socket: Socket, command: str, fields: Fields) -> None: ...

    def read(self, socket: Socket, payload: bytes) -> list[Message]: ...


class Whist:
    """Ours: arrays of JSON objects."""

    _decode = msgspec.json.Decoder(list[Message]).decode

    async def enter(self, socket: Socket, source: str, port: int, how: str, fields: Fields) -> None:
        await socket.open(source, port, "/ws")
        self.send(socket, how, fields)

    def send(self, socket: Socket, command: str, fields: Fields) -> None:
        socket.send(TEXT, msgspec.json.encode({"type": command, **fields}))

    def read(self, socket: Socket, payload: bytes) -> list[Message]:
        return self._decode(payload)


class Colyseus:
    """A seat is reserved over HTTP. A room message is a code, its type, then MessagePack."""

    _JOIN_ROOM, _ROOM_DATA, _SHORT_STRING = 10, 13, 0xA0
    _decode_one = msgspec.msgpack.Decoder(Message).decode
    _decode_many = msgspec.msgpack.Decoder(list[Message]).decode

    async def enter(self, socket: Socket, source: str, port: int, how: str, fields: Fields) -> None:
        path = "create/whist" if how == "create" else f"joinById/{fields['table']}"
        answer = await http(port, f"/matchmake/{path}", msgspec.json.encode(fields))
        room = "/{processId}/{roomId}?sessionId={sessionId}".format(**msgspec.json.decode(answer))
        await socket.open(source, port, room)

    def send(self, socket: Socket, command: str, fields: Fields) -> None:
        head = bytes((self._ROOM_DATA, self._SHORT_STRING + len(command))) + command.encode()
        socket.send(BINARY, head + msgspec.msgpack.encode(fields) if fields else head)

    def read(self, socket: Socket, payload: bytes) -> list[Message]:
        if payload[0] == self._JOIN_ROOM:
            socket.send(BINARY, payload[:1])
            return []
        if payload[0] != self._ROOM_DATA:
            return [Message("error", code=repr(payload))]
        body = 2 + payload[1] - self._SHORT_STRING
        name = payload[2:body].decode()
        if name == "events":
            return self._decode_many(payload[body:])
        message = self._decode_one(payload[body:])
        message.type = name
        return [message]
