"""Keeps a tunnel's program running, and starts it again when it stops or fails to connect."""

import asyncio
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from .announcer import Announcer
from .program import Program

_KEEPER = Path(__file__).with_name("keeper.py")
_FIRST_PAUSE = 1.0
_LONGEST_LINE = 300


async def run_tunnel(program: Program, target: str, announcer: Announcer) -> None:
    """Until it is cancelled. `target` is the address that the tunnel forwards to."""
    pause = _FIRST_PAUSE
    while True:
        began = time.monotonic()
        program.last_words = ""
        try:
            with tempfile.TemporaryDirectory(prefix="whist-tunnel-") as folder:
                await _run_once(program, program.start(target, Path(folder)), announcer)
        except OSError as error:
            program.last_words = str(error)
        program.address = program.request = None
        announcer.down(await program.explain())
        if time.monotonic() - began > program.longest_pause:
            pause = _FIRST_PAUSE
        await asyncio.sleep(pause)
        pause = min(2 * pause, program.longest_pause)


async def _run_once(program: Program, arguments: list[str], announcer: Announcer) -> None:
    keeper = await asyncio.create_subprocess_exec(
        *(sys.executable, "-I", str(_KEEPER), program.path, *arguments),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,  # so that Ctrl-C leaves it time to carry our goodbyes
    )
    assert keeper.stdin
    assert keeper.stdout
    try:
        with suppress(TimeoutError):
            await _follow(keeper.stdout, program, announcer)
    finally:
        keeper.stdin.close()
        await keeper.wait()


async def _follow(output: asyncio.StreamReader, program: Program, announcer: Announcer) -> None:
    """Reads to the end, or the program's log would block it. Times out if it stays unconnected."""
    async with asyncio.timeout(program.patience) as deadline:
        while not output.at_eof():
            before = program.address, program.patience
            if line := await _next_line(output, program.check_every):
                program.read(line)
            await program.check()
            if program.address:
                announcer.up(program.address)
            elif program.request:
                announcer.down(program.request)
            elif before[0]:
                announcer.down(await program.explain())
            if before != (program.address, program.patience):
                wait = None if program.address else program.patience
                deadline.reschedule(wait and asyncio.get_running_loop().time() + wait)


async def _next_line(output: asyncio.StreamReader, seconds: float | None) -> str:
    """Made safe for a terminal."""
    try:
        async with asyncio.timeout(seconds):
            line = (await output.readline()).decode(errors="replace").strip()
    except (TimeoutError, ValueError):  # none came, or one too long to matter
        return ""
    return "".join(filter(str.isprintable, line[:_LONGEST_LINE]))
