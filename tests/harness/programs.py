"""Runs a command as its user would, in a folder of their own."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager

from .waiting import PATIENCE


class Program:
    def __init__(self, process):
        self.process = process

    async def line(self):
        line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
        assert line, await self.process.stderr.read()
        return line.decode()

    async def end(self, how=None):
        """Waits for it, after the signal if one is given: its exit code, output and errors."""
        if how:
            self.process.send_signal(how)
        out, err = await asyncio.wait_for(self.process.communicate(), 4 * PATIENCE)
        return self.process.returncode, out.decode(), err.decode()


@asynccontextmanager
async def running(*command, folder, **variables):
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=folder,
        env=os.environ | variables,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        # A test run in the background would pass on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield Program(process)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
