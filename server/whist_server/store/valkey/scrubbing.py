"""Has Valkey write its files afresh, so that what was deleted is gone from them too.

The wish is counted in Valkey in the same step as the deletion, and is marked as done only once
the files are written. So no kill, of a node or of Valkey, makes it forgotten.
"""

import asyncio
from functools import partial

import structlog
from redis.exceptions import NoPermissionError, RedisError

from ..interface import StoreError
from . import scripts
from .address import Ask, ask_on, info
from .node import Node, milliseconds

logger = structlog.get_logger()

_BUSY = ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")


async def keep_scrubbing(node: Node) -> None:
    interval = milliseconds(node.timings.scrub)
    while True:
        await asyncio.sleep(node.timings.beat)
        connection = node.address.connection()  # a refusal would break the node's own
        try:
            if wanted := await node.link.ask(scripts.CLAIM_SCRUB(node.now_ms(), interval)):
                await _rewrite_files(partial(ask_on, connection, node.timings.connect))
                await node.link.ask(scripts.FINISH_SCRUB(wanted))
        except StoreError:
            pass  # the lost link is reported elsewhere
        except (RedisError, OSError) as error:
            why = str(node.address.trouble(error))
            if isinstance(error, NoPermissionError) or "unknown command" in why:
                risk = "erased data stays in Valkey's files until it next rewrites them"
                logger.warning("store_scrub_forbidden", error=why, risk=risk)
                return
            logger.warning("store_scrub_failed", error=why)
        finally:
            await connection.disconnect(nowait=True)


async def _rewrite_files(ask: Ask) -> None:
    state = await _when_idle(ask)
    appending = state.get("aof_enabled") == "1"
    if appending:
        await ask("BGREWRITEAOF")
        if (await _when_idle(ask)).get("aof_last_bgrewrite_status") != "ok":
            raise RedisError("it could not rewrite its append-only file")
    # Even with `save ""`, a restore or a replica may have left an RDB file.
    if appending or state.get("rdb_saves") != "0" or state.get("rdb_last_load_keys_loaded") != "0":
        await ask("BGSAVE")
        if (await _when_idle(ask)).get("rdb_last_bgsave_status") != "ok":
            raise RedisError("it could not save its RDB file")


async def _when_idle(ask: Ask) -> dict[str, str]:
    while True:
        state = await info(ask, "persistence")
        if "1" not in map(state.get, _BUSY):
            return state
        await asyncio.sleep(0.1)
