"""The manual's recipes, run as they stand, and the settings that it ships."""

import asyncio
from contextlib import suppress

from redis.exceptions import ConnectionError
from structlog.testing import capture_logs

from tests.docs.pages import blocks, page, section
from tests.harness.tools import ROOT, tool
from tests.harness.valkey import Valkey
from tests.harness.waiting import PATIENCE, eventually
from tests.server.store.follower import (
    CODE,
    TABLE,
    Copy,
    record,
)
from tests.server.store.sqlite.files import opened

CONFIG = ROOT / "deploy" / "valkey.conf"
BACK_UP, START, TURN_ON = blocks(section(page("nodes.md"), "Backup and restore"), "sh")


async def run(recipe, valkey, folder):
    """The commands differ from the manual's only in their port, and in where their files are."""
    client, server = tool("valkey-cli", "redis-cli"), tool("valkey-server", "redis-server")
    own = f"--port {valkey.port} --pidfile {folder}/valkey.pid"
    recipe = recipe.replace("valkey-cli", f"{client} -p {valkey.port}")
    recipe = recipe.replace("valkey-server deploy/valkey.conf", f"{server} {CONFIG} {own}")
    shell = await asyncio.create_subprocess_exec("sh", "-ec", recipe, cwd=folder)
    assert await asyncio.wait_for(shell.wait(), PATIENCE) == 0


async def test_a_backup_is_restored_under_the_settings_that_we_ship(tmp_path):
    async with Valkey(tmp_path, "--repl-diskless-sync-delay", "0", config=CONFIG) as valkey:
        async with opened(valkey.url) as store:
            copy = await Copy.new(store, b"one", records={"key": b"item"})
            await run(BACK_UP, valkey, tmp_path)
            await copy.store(b"after the backup")
        await valkey.kill()
        try:
            await run(START + TURN_ON, valkey, tmp_path)
        finally:
            with suppress(ConnectionError):
                await valkey.ask("SHUTDOWN")
        await eventually(lambda: not (tmp_path / "valkey.pid").exists())
        await valkey.start_from(tmp_path / "restored")
        async with opened(valkey.url) as restored:
            assert (await restored.read(TABLE, CODE)).entries == [b"one"]
            assert await record(restored, "key") == b"item"
            assert restored.secret == store.secret


async def test_obeying_the_warning_about_appendonly_loses_nothing(tmp_path):
    async with Valkey(tmp_path, "--appendonly", "no", config=CONFIG) as valkey:
        with capture_logs() as lines:
            async with opened(valkey.url) as store:
                await Copy.new(store, b"one")
        (warning,) = lines
        assert "CONFIG SET appendonly yes" in warning["how"]
        await run(TURN_ON, valkey, tmp_path)
        await valkey.kill()
        valkey.settings = []
        async with opened((await valkey.start()).url) as store:
            assert (await store.read(TABLE, CODE)).entries == [b"one"]


async def test_the_settings_that_we_ship_bound_the_memory(tmp_path):
    async with Valkey(tmp_path, config=CONFIG) as valkey:
        memory = await valkey.ask("INFO", "memory")
        assert (memory["maxmemory"], memory["maxmemory_policy"]) == (1 << 30, "noeviction")
