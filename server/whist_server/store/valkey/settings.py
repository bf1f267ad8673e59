"""Looks at Valkey's settings at start-up, as far as it lets them be read."""

from contextlib import suppress

import structlog
from redis.exceptions import RedisError, ResponseError

from .address import Ask, info

logger = structlog.get_logger()

_NEEDED = {
    "appendonly": ("yes", "a restart of Valkey loses all moves since its last RDB file"),
    "appendfsync": ("always", "a crash of Valkey or its machine can lose the last moves"),
    "no-appendfsync-on-rewrite": ("no", "a power cut during a rewrite can lose the last moves"),
    "maxmemory-policy": ("noeviction", "Valkey deletes tables when its memory is full"),
}
# Valkey that starts with `appendonly yes` ignores its RDB file, and so would start empty.
_TO_APPEND = (
    "while Valkey runs: CONFIG SET appendonly yes, wait until INFO persistence shows no rewrite"
    " in progress or scheduled, and only then put it in the file; the other way round loses all"
)


async def inspect(ask: Ask) -> None:
    """Refuses a server that can't work, and warns of each setting that can lose a move."""
    told: dict[str, str] = {}
    with suppress(ResponseError):
        told = await info(ask)
    if told.get("cluster_enabled") == "1":
        raise RedisError("Cluster mode is not supported; use a single primary")
    if int(told.get("redis_version", "7").partition(".")[0]) < 7:
        raise RedisError("Valkey, or Redis 7 or later, is needed")

    # Hosted services often withhold CONFIG, and INFO tells two of the four.
    found = {
        "appendonly": {"0": "no", "1": "yes"}.get(told.get("aof_enabled", "")),
        "maxmemory-policy": told.get("maxmemory_policy"),
    }
    with suppress(ResponseError):
        config = await ask("CONFIG", "GET", *_NEEDED)
        found |= {name.decode(): value.decode() for name, value in config.items()}
    for name, (needed, risk) in _NEEDED.items():
        value = found.get(name)
        if value is None:
            logger.info("store_setting_unread", setting=name, needed=needed)
        elif value != needed:
            how = _TO_APPEND if name == "appendonly" else "CONFIG SET it, and put it in the file"
            found_so = {"setting": name, "found": value, "needed": needed}
            logger.warning("store_setting", **found_so, risk=risk, how=how)
