"""`whist serve`."""

import asyncio
import errno
import gc
import sys
import threading
from dataclasses import dataclass
from typing import Any

import click
import structlog

from ..config import Config
from ..kinds import KINDS, TABLE
from ..net.server import Server
from ..net.trust import FORWARDED_FOR, Network, Trust, origin_of
from ..net.web_push import WebPushSender
from ..node import Node
from ..offline import folder
from ..store import open_store
from ..store.interface import StoreError, StoreOptions
from ..workers.processes import process_pools
from . import disk, flags, process
from .addresses import PASSING_DISK, network_url, own_url, welcome
from .flags import flag
from .logs import configure_logs
from .outlet import Outlet
from .tunnel.announcer import Announcer
from .tunnel.cloudflare import Cloudflare
from .tunnel.program import Program
from .tunnel.runner import run_tunnel
from .tunnel.tailscale import Tailscale
from .visiting import operator_of

logger = structlog.get_logger()

_DEFAULTS = Config()
_TUNNELS: dict[str, type[Program]] = {"cloudflare": Cloudflare, "tailscale": Tailscale}
_COUNT = click.IntRange(min=1)
# Short of our default, this many is not worth a warning. macOS allows 10,240 open files.
_CONNECTIONS_ENOUGH = 10_000


@dataclass(frozen=True, slots=True)
class _Hosting:
    host: str
    port: int
    tunnel: Program | None
    open_browser: bool
    passing_disk: bool


@click.command()
@flag(
    "--host",
    "Where to listen; 0.0.0.0 or :: lets other machines in.",
    default="127.0.0.1",
    type=flags.host,
)
@flag(
    "--port",
    "0 takes any free port.",
    default=8000,
    type=click.IntRange(0, 65535),
    envvar=["WHIST_PORT", "PORT"],
)
@flags.store_flag("A SQLite file, or a redis:// or rediss:// URL that several nodes share.")
@flag("--share", "Let friends anywhere in, through a tunnel.", is_flag=True)
@flag(
    "--tunnel",
    "For --share. Cloudflare's needs no account; Tailscale's keeps its address.",
    default="cloudflare",
    type=click.Choice(list(_TUNNELS), case_sensitive=False),
)
@flag("--open", "Open the page in the browser.", "open_browser", is_flag=True)
@flag("--public-url", "The address that invite links use.", type=flags.url)
@flag("--grace", "Until a bot stands in for a dropped player.", default=30, type=flags.seconds)
@flag("--keep-days", "Until an unused table is deleted.", default=30, type=flags.days)
@flag("--fsync", "SQLite waits for the disk at each move: safe from power cuts.", is_flag=True)
@flag("--allow-origin", "Another site whose pages may connect.", multiple=True, type=flags.url)
@flag(
    "--trust-proxy",
    "A proxy's address or range, which is believed about a visitor's address.",
    multiple=True,
    type=flags.network,
)
@flag(
    "--address-header",
    "Where such a proxy gives the visitor's address.",
    default=FORWARDED_FOR,
    type=flags.header,
)
@flag("--no-listing", "Let no table be offered to strangers.", is_flag=True)
@flag("--contact", "How to reach you. The page shows it.", type=flags.line)
@flag("--what-is-stored", "A line on what you keep. The page shows it.", type=flags.line)
@flag("--max-tables", "In the store.", default=_DEFAULTS.max_tables, type=_COUNT)
@flag("--max-players", "In the store.", default=_DEFAULTS.max_players, type=_COUNT)
@flag("--max-tournaments", "In the store.", default=_DEFAULTS.max_tournaments, type=_COUNT)
@flag("--max-clubs", "In the store.", default=_DEFAULTS.max_clubs, type=_COUNT)
@flag("--max-connections", "On this node.", default=_DEFAULTS.max_connections, type=_COUNT)
@flag(
    "--max-tables-per-address",
    "New ones in a day.",
    default=_DEFAULTS.max_tables_per_address,
    type=_COUNT,
)
@flag(
    "--max-players-per-address",
    "New ones in a day.",
    default=_DEFAULTS.max_players_per_address,
    type=_COUNT,
)
@flag(
    "--max-connections-per-address",
    "At a time.",
    default=_DEFAULTS.max_connections_per_address,
    type=_COUNT,
)
@flag("--no-rate-limits", "Lift the limits on rates and per address, for tests.", is_flag=True)
def serve(
    host: str,
    port: int,
    store: str,
    share: bool,
    tunnel: str,
    open_browser: bool,
    public_url: str | None,
    keep_days: float,
    fsync: bool,
    allow_origin: tuple[str, ...],
    trust_proxy: tuple[Network, ...],
    address_header: str,
    no_listing: bool,
    no_rate_limits: bool,
    **config: Any,
) -> None:
    """Host tables: the page, the WebSocket and the store, on one port."""
    if share and public_url:
        raise click.UsageError("--share finds its own address: leave out --public-url.")
    if not share and tunnel != "cloudflare":
        raise click.UsageError("--tunnel chooses the tunnel for --share: add --share.")
    if not trust_proxy and address_header != FORWARDED_FOR:
        raise click.UsageError("--address-header is believed only from a proxy: add --trust-proxy.")
    program = _TUNNELS[tunnel]() if share else None
    hosting = _Hosting(host, port, program, open_browser, disk.is_passing(store))
    log = configure_logs()
    open_files = process.allow_many_files()
    origins = [origin for url in allow_origin if (origin := origin_of(url))]

    async def run() -> None:
        stop = asyncio.Event()
        process.on_stop_signal(stop.set)
        opened = await open_store(store, StoreOptions(KINDS, keep_days * 86400, fsync))
        node = Node(
            opened,
            Config(listing=not no_listing, rate_limits=not no_rate_limits, **config),
            process_pools(),
            sender=WebPushSender(opened.secret, config["contact"]),
        )
        node.metrics.lost_log_lines.set_function(lambda: log.lost)
        orders = asyncio.create_task(operator_of(node).take_orders(store))
        try:
            trust = Trust(origins, trust_proxy, address_header)
            server = Server(node, trust, public_url, open_files)
            await _serve_until(stop, node, server, hosting)
        finally:
            orders.cancel()
            await asyncio.wait([orders])
            await opened.close()

    try:
        with asyncio.Runner(loop_factory=process.fastest_loop()) as runner:
            runner.run(run())
    except StoreError as error:
        raise click.ClickException(str(error)) from None


async def _serve_until(stop: asyncio.Event, node: Node, server: Server, hosting: _Hosting) -> None:
    screen, tunnel = Outlet(sys.stdout), None
    port = await _listen(server, hosting.host, hosting.port)
    node.urls.network = network_url(hosting.host, port)
    screen.write(welcome(hosting.host, port, node.urls, bool(hosting.tunnel), hosting.passing_disk))
    if not screen.is_tty:  # where the welcome has said it
        logger.info("serving", host=hosting.host, port=port, tables=node.store.count(TABLE))
        if hosting.passing_disk:
            logger.warning("store_on_passing_disk", advice=PASSING_DISK)
    _warn_of_few_files(server.limits.most_websockets, node.config.max_connections)
    if folder.of_other_releases() and not folder.folder().exists():
        logger.warning("offline_files_outdated", advice="Run `whist offline` again, and restart.")
    if program := hosting.tunnel:
        announcer = Announcer(node.urls, screen, program.address_lasts)
        target = await server.listen_for_tunnel()
        tunnel = asyncio.create_task(run_tunnel(program, target, announcer))
    if hosting.open_browser:
        _open_browser(own_url(hosting.host, port), screen)
    process.tune_garbage_collector()

    def stop_play() -> None:
        stop.set()
        gc.disable()
        node.close()
        server.say_goodbye()

    # Not left until this task wakes: on a full server each pass of the loop is thousands of moves.
    process.on_stop_signal(stop_play)
    await stop.wait()
    stop_play()  # the signal may have come during start-up
    await server.close()
    if tunnel:
        tunnel.cancel()
        await asyncio.wait([tunnel])
    gc.freeze()  # or Python takes every table and connection apart before it exits
    logger.info("stopped")


async def _listen(server: Server, host: str, port: int) -> int:
    try:
        return await server.listen(host, port)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise click.ClickException(f"port {port} is taken; choose another --port") from None
        raise click.ClickException(f"can't listen on {host}, port {port}: {error}") from None


def _warn_of_few_files(possible: int, wanted: int) -> None:
    if possible < (_CONNECTIONS_ENOUGH if wanted == _DEFAULTS.max_connections else wanted):
        advice = "Raise the hard limit on open files (ulimit -Hn), or lower --max-connections."
        logger.warning("few_open_files", max_connections=possible, advice=advice)


def _open_browser(address: str, screen: Outlet) -> None:
    def launch() -> None:
        import webbrowser

        if not webbrowser.open(address):
            screen.write("No browser could be opened here. Open that address yourself.\n")

    threading.Thread(target=launch, daemon=True).start()  # some return only once they are closed
