"""Where tables' logs are kept. A store handles bytes, and knows nothing of whist."""

from pathlib import Path

from .interface import Store, StoreError, StoreOptions

_VALKEY_SCHEMES = ("redis://", "rediss://")


async def open_store(where: str, options: StoreOptions) -> Store:
    """Opens a SQLite file or a Valkey URL, or raises `StoreError` with a line for the host."""
    if where.startswith(_VALKEY_SCHEMES):
        from .valkey import ValkeyStore

        return await ValkeyStore.connect(where, options)
    if "://" in where:
        raise StoreError("the store must be a file's path, or a redis:// or rediss:// URL")

    from .sqlite import SqliteStore

    return SqliteStore(Path(where), options)
