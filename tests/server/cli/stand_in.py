"""What the tunnels' stand-ins share. Their "edge" is a port on loopback, and nothing leaves it.

Each run adds a line to the file `runs` in STAND_IN_FOLDER. The file `fault` says how it fails.
"""

import asyncio
import json
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

FOLDER = Path(os.environ["STAND_IN_FOLDER"])


def fault():
    return (FOLDER / "fault").read_text()


async def while_fault(name):
    while fault() == name:
        await asyncio.sleep(0.05)


async def open_edge(target, hostname, add_headers, **facts):
    """A test names its visitor in X-Visitor, which a real edge would know from the socket."""

    async def forward(reader, writer):
        first, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (f.partition(": ") for f in fields)}
        headers |= {"host": hostname, "x-forwarded-proto": "https"}
        headers |= add_headers(headers.pop("x-visitor", "198.51.100.7"), headers)
        origin = urlsplit(target)
        far_reader, far_writer = await asyncio.open_connection(origin.hostname, origin.port)
        head = [first, *(f"{name}: {value}" for name, value in headers.items()), "", ""]
        far_writer.write("\r\n".join(head).encode())
        await asyncio.gather(_carry(reader, far_writer), _carry(far_reader, writer))

    edge = await asyncio.start_server(forward, "127.0.0.1", 0)
    run = {"pid": os.getpid(), "port": edge.sockets[0].getsockname()[1], "hostname": hostname}
    with (FOLDER / "runs").open("a") as runs:
        print(json.dumps(run | facts), file=runs)
    return edge


async def _carry(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()
