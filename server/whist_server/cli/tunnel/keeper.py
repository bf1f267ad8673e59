"""Runs a command until standard input ends, so that it goes with the server, a killed one too.

A tunnel that stayed would offer the world whatever next listened on its port. This is a script of
its own, and its arguments are the command.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

# cloudflared's other variables could hide the address, log cookies, or open the user's own tunnel.
_HARMLESS = ("TUNNEL_TRANSPORT_PROTOCOL", "TUNNEL_EDGE_IP_VERSION")


def keep(command: list[str]) -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl-C to the whole console
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in _HARMLESS or not name.startswith("TUNNEL_")
    }
    try:
        tunnel = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, env=environment, start_new_session=True
        )
    except OSError as error:
        sys.exit(f"{command[0]} can't be run: {error.strerror}")

    def end(*_: object) -> None:
        # Asked politely, cloudflared would wait 30 seconds. Tailscale's daemon drops a foreground
        # funnel however its command ends.
        if sys.platform == "win32":
            tunnel.kill()
        else:  # the command may be a script that starts the program, as Tailscale's is on a Mac
            with suppress(OSError):
                os.killpg(tunnel.pid, signal.SIGKILL)

    def end_with_the_server() -> None:
        os.read(0, 1)
        end()

    signal.signal(signal.SIGTERM, end)
    threading.Thread(target=end_with_the_server, daemon=True).start()
    code = tunnel.wait()
    end()
    return code


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
