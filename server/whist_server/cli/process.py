"""What a server asks of its process: signals, the loop, the collector and open files."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import suppress


def on_stop_signal(then: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def heard(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(then)

    # The loop's own handlers would hear of it a pass later, and Windows has none.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, heard)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, heard)  # the terminal has closed, and not under nohup


def tune_garbage_collector() -> None:
    """What start-up made lives for good, and a batch of moves frees what it makes by itself."""
    gc.freeze()
    # More objects than a thousand moves hold, yet closed connections, which are cycles, go soon.
    gc.set_threshold(20_000, 1, 1)


def fastest_loop() -> Callable[[], asyncio.AbstractEventLoop] | None:
    with suppress(ImportError):
        import uvloop

        return uvloop.new_event_loop
    return None


def allow_many_files() -> int | None:
    """Returns how many may now be open, if there is a limit."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10240):  # macOS refuses its own hard limit
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            break
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return None if most == resource.RLIM_INFINITY else most
