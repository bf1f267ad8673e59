"""The floor: a server that answers each message by writing a ready-made frame to four sockets.

It has no rules, no store, no limits and no WebSocket library, so what is left is the event loop and
the system calls. The frames are those of one deal on our wire, played over and over.
"""

import asyncio
import base64
import hashlib
import json
import re
from collections.abc import Iterator
from random import Random
from typing import cast

import msgspec
import uvloop
from msgspec.structs import replace

from whist_protocol import events as e
from whist_protocol.answers import May
from whist_protocol.cards import PACK, SEATS, Card, Seat
from whist_protocol.shapes import Games, Pair, Play

from .load.wire import CLOSE, TEXT, header, masked

_ACCEPT_SALT = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"  # RFC 6455
_MAY = May(["N", "E"], 0, False, False, False, [], [], {}, ["level", "partner", "pace", "hints"])
"""Of about the usual length. Ours is sent whenever those who are awaited change."""


def _frame(messages: object) -> bytes:
    payload = msgspec.json.encode(messages)
    return header(TEXT, len(payload)) + payload


def _one_deal() -> Iterator[dict[Seat, bytes]]:
    """What each seat is sent for `start` or the last `ready`, 52 cards and three `ready`s."""
    pack, pair, numbers = Random(0).sample(PACK, 52), Pair(NS=0, EW=0), iter(range(500, 999))
    hands = {seat: pack[first::4] for first, seat in enumerate(SEATS)}

    def seen(seat: Seat, event: e.Event) -> e.Event:
        if isinstance(event, e.Dealt):
            return replace(event, hand=hands[seat])
        if isinstance(event, e.Turn) and event.seat != seat:
            return replace(event, legal=None)
        return event

    def frames(events: list[e.Event]) -> dict[Seat, bytes]:
        waiting = any(isinstance(event, e.Dealt | e.Score | e.ReadyChanged) for event in events)
        may = _frame([_MAY]) if waiting else b""
        return {seat: _frame([seen(seat, event) for event in events]) + may for seat in SEATS}

    events: list[e.Event] = [
        e.Dealt(next(numbers), 1, "W", False, pair, Games(NS=[], EW=[])),
        e.TurnUp(next(numbers), pack[-1], "S"),
    ]
    for _ in range(13):
        trick: list[Card] = []
        for seat, hand in hands.items():
            legal = [card for card in hand if trick and card[1] == trick[0][1]] or hand
            yield frames([*events, e.Turn(next(numbers), seat, legal)])
            trick.append(legal[0])
            hand.remove(trick[-1])
            events = [e.CardPlayed(next(numbers), seat, trick[-1])]
        events.append(e.TrickWon(next(numbers), "N", pair))
    honours = [Play(seat, card) for seat, card in zip(SEATS, pack, strict=False)]
    yield frames([*events, e.Score(next(numbers), pair, pair, pair, pair, pair, honours)])
    for count in (1, 2, 3):
        yield frames([e.ReadyChanged(next(numbers), list(SEATS[:count]))])


_DEAL = list(_one_deal())


class _Table:
    def __init__(self) -> None:
        self.seats: list[tuple[Seat, asyncio.Transport]] = []
        self.step = 0


class _Connection(asyncio.Protocol):
    """Relies on the generator's habits: short frames, one at a time, each in one write."""

    def __init__(self, tables: list[_Table]) -> None:
        self._tables = tables
        self._table: _Table | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if data[0] == CLOSE:
            self._transport.close()
        elif table := self._table:
            frames = _DEAL[table.step % len(_DEAL)]
            table.step += 1
            for seat, transport in table.seats:
                transport.write(frames[seat])
        elif key := re.search(rb"Sec-WebSocket-Key: (\S+)", data):
            accept = base64.b64encode(hashlib.sha1(key[1] + _ACCEPT_SALT).digest())
            self._transport.write(
                b"HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                b"Connection: Upgrade\r\nSec-WebSocket-Accept: %b\r\n\r\n" % accept
            )
        else:
            self._sit(json.loads(masked(data[6:], data[2:6])))

    def _sit(self, command: dict[str, str]) -> None:
        if command["type"] == "create":
            self._tables.append(_Table())
        number = int(command.get("table", len(self._tables) - 1))
        self._table = self._tables[number]
        self._table.seats.append((cast(Seat, command["seat"]), self._transport))
        self._transport.write(_frame([{"type": "joined", "table": str(number)}]))


async def _serve() -> None:
    tables: list[_Table] = []
    loop = asyncio.get_running_loop()
    server = await loop.create_server(lambda: _Connection(tables), "127.0.0.1", 0, backlog=4096)
    port = server.sockets[0].getsockname()[1]
    print(f"The floor is open at http://127.0.0.1:{port}/", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(_serve())
