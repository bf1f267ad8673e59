"""Stands in for `cloudflared tunnel --url`: what it logs, what it forwards, and how it fails.

It follows cmd/cloudflared/tunnel/quick_tunnel.go, and the logs in the program's own bug reports.
"""

import argparse
import asyncio
import os
import signal
import sys
from pathlib import Path

from stand_in import FOLDER, fault, open_edge, while_fault

parser = argparse.ArgumentParser()
parser.add_argument("command", choices=["tunnel"])
parser.add_argument("--url", required=True)
parser.add_argument("--config", type=Path, default=FOLDER / "config.yml")
parser.add_argument("--no-autoupdate", action="store_true")
parser.add_argument("--protocol", choices=["auto", "quic", "http2"], default="quic")
flags = parser.parse_args()
hostname = f"four-plain-words-{os.getpid()}.trycloudflare.com"


def log(text, level="INF"):
    if level != "INF" or os.environ.get("TUNNEL_LOGLEVEL", "info") == "info":
        print(f"2026-01-01T00:00:00Z {level} {text}", file=sys.stderr, flush=True)


def forwarded(visitor, headers):
    chain = ",".join(filter(None, [headers.get("x-forwarded-for"), visitor]))
    return {"cf-connecting-ip": visitor, "x-forwarded-for": chain}


async def retry(error):
    log(f"{error} connIndex=0", "ERR")
    log("Retrying connection in up to 2s connIndex=0")
    await asyncio.sleep(0.1)


async def connect():
    timeout = 'Failed to dial a quic connection error="timeout: no recent network activity"'
    # With `auto` it would fall back in the end, but not as soon as we want.
    while fault() == "no route" or (fault() == "no udp" and flags.protocol != "http2"):
        await retry(timeout)
    while fault() == "unauthorized":
        await retry('Register tunnel error from server side error="Unauthorized: Tunnel not found"')
    log(f"Registered tunnel connection connIndex=0 location=waw01 protocol={flags.protocol}")
    await while_fault(fault())
    log("Unregistered tunnel connection connIndex=0")


async def main():
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the real one has half a minute's grace
    facts = {"has_ingress": "ingress" in flags.config.read_text(), "protocol": flags.protocol}
    edge = await open_edge(flags.url, hostname, forwarded, **facts)
    log("Thanks. See https://www.cloudflare.com/website-terms/")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if fault() == "offline":
        sys.exit(
            'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": \x1b[2J'
        )
    box = ["Your quick Tunnel has been created! Visit it at:", f"https://{hostname}"]
    for line in ("+" + "-" * 64 + "+", *(f"|  {line:60}  |" for line in box), "+" + "-" * 64 + "+"):
        log(line)
    for _ in range(3):  # more than a pipe holds, and in long lines
        log("Settings: " + "x" * 100_000)
    while edge.is_serving():
        await connect()


asyncio.run(main())
