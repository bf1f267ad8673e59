"""Takes an order to wherever it can be carried out."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from ..kinds import KINDS
from ..store import open_store
from ..store.interface import Store, StoreError, StoreOptions, StoreTaken
from .mailbox import Mailbox
from .orders import AdminError, Order

# A server that has just taken the store, or another of these commands, needs a moment.
_PATIENCE_SECONDS = 5.0


async def deliver(
    where: str, order: Order, here: Callable[[Store, Order], Awaitable[bytes]]
) -> bytes:
    """On Valkey, or on a file that no server has, it is carried out `here`."""
    give_up_at = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            store = await open_store(where, StoreOptions(KINDS, visiting=True))
        except StoreTaken:
            if (mailbox := Mailbox(where)).is_open:
                return await mailbox.ask(order)
            if time.monotonic() > give_up_at:
                raise AdminError(f"{where} is in use, and its server takes no orders") from None
            await asyncio.sleep(0.1)
        except StoreError as error:
            raise AdminError(str(error)) from None
        else:
            try:
                return await here(store, order)
            finally:
                await store.close()
