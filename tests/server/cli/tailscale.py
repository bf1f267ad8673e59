"""Stands in for `tailscale funnel` and `tailscale status --json`, with their failures.

It follows serve_v2.go and status.go in cmd/tailscale/cli, and ipn/ipnlocal/serve.go for headers.
"""

import asyncio
import json
import sys

from stand_in import fault, open_edge, while_fault

HOSTNAME = "laptop.tail1234.ts.net"
STATES = {
    "NeedsLogin": "Logged out.",
    "Stopped": "Tailscale is stopped.",
    "NeedsMachineAuth": "Machine is not yet approved by tailnet admin.",
}
ERRORS = {
    "not operator": "sending serve config: Access denied: serve config denied",
    "taken": "foreground already exists under this port",
    "Starting": "Funnel not available; HTTPS must be enabled. See https://tailscale.com/s/https.",
    "shields": "sending serve config: Unable to turn on Funnel while shields-up is enabled",
    "strange": "error getting serve config: unexpected EOF",
}


def forwarded(visitor, headers):
    return {"x-forwarded-for": visitor, "x-forwarded-host": HOSTNAME}


async def funnel(target):
    if fault() in STATES:
        sys.exit(STATES[fault()])
    if fault() in ("not allowed", "not the owner"):
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:")
        print("\n         https://login.tailscale.com/f/funnel?node=n1\n", flush=True)
        if fault() == "not the owner":
            sys.exit(0)
        await while_fault("not allowed")
    if fault() in ERRORS:
        sys.exit(ERRORS[fault()])
    edge = await open_edge(target, HOSTNAME, forwarded)
    print(f"Available on the internet:\n\nhttps://{HOSTNAME}/\n|-- proxy {target}\n")
    print("Press Ctrl+C to exit.", flush=True)
    await edge.serve_forever()  # in silence, though Tailscale is switched off or has no network


if fault() == "no daemon":
    sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
match sys.argv[1:]:
    case ["status", "--json"]:
        link = "https://login.tailscale.com/a/1" if fault() == "NeedsLogin" else ""
        state = fault() if fault() in (*STATES, "Starting") else "Running"
        own = {"Online": state == "Running" and fault() != "no network"}
        print(json.dumps({"BackendState": state, "AuthURL": link, "Self": own}))
    case ["funnel", target]:
        asyncio.run(funnel(target))
    case _:
        sys.exit("Error: invalid argument format")
