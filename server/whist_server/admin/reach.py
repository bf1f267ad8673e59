"""Takes an order to wherever it can be carried out."""

import asyncio
import time

from ..store import open_store
from ..store.interface import Store, StoreError, StoreOptions, StoreTaken
from .mailbox import Mailbox
from .orders import AdminError, Order

# A server that has just taken the store, or another of these commands, needs a moment.
_PATIENCE_SECONDS = 5.0


async def deliver(where: str, order: Order) -> bytes:
    """On Valkey, or on a file that no server has, this process is a node for a moment."""
    give_up_at = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            store = await open_store(where, StoreOptions(visiting=True))
        except StoreTaken:
            if (mailbox := Mailbox(where)).is_open:
                return await mailbox.ask(order)
            if time.monotonic() > give_up_at:
                raise AdminError(f"{where} is in use, and its server takes no orders") from None
            await asyncio.sleep(0.1)
        except StoreError as error:
            raise AdminError(str(error)) from None
        else:
            return await _carry_out_here(store, order)


async def _carry_out_here(store: Store, order: Order) -> bytes:
    # These take longer to import than a running server takes to answer.
    from ..config import Config
    from ..live.runtime import Runtime
    from ..workers.processes import process_pools
    from .work import carry_out

    runtime = Runtime(store, Config(), process_pools())
    try:
        return await carry_out(runtime, order)
    finally:
        runtime.close()
        await store.close()
