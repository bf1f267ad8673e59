"""What a worker process does, and how it and the server talk: pickles, each after its length."""

import gc
import os
import pickle
import signal
import socket
import traceback
from contextlib import suppress

LENGTH_BYTES = 4
COMPILING, CACHED, READY = "compiling", "cached", "ready"
"""What it says as it starts. Then it answers each job with a result and a traceback or None."""


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


def work_for(server: socket.socket, niceness: int) -> None:
    """Until the server closes the socket, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    if hasattr(os, "nice"):
        os.nice(niceness)  # people's moves come first
    from ..bots.search import choice, loops  # noqa: F401 (so that no job waits for an import)

    server.setblocking(True)
    with suppress(ConnectionError), server.makefile("rb") as jobs:
        if loops.must_compile():
            server.sendall(framed(COMPILING))
            loops.fastest()
            if not loops.must_compile():  # a new process can do without the compiler's memory
                server.sendall(framed(CACHED))
                return
        loops.fastest()
        gc.freeze()  # or each full collection would walk through all of Numba
        server.sendall(framed(READY))
        while length := int.from_bytes(jobs.read(LENGTH_BYTES)):
            job = jobs.read(length)
            try:
                answer = framed((pickle.loads(job)(), None))
            except Exception:
                answer = framed((None, traceback.format_exc()))
            server.sendall(answer)
