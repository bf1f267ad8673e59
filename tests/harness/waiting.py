import asyncio
import inspect

PATIENCE = 30  # only ever reached by a test that fails


async def eventually(holds, what="the condition"):
    """Polls `holds`, plain or async, and returns its first true result."""
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while True:
        result = holds()
        if result := await result if inspect.isawaitable(result) else result:
            return result
        assert asyncio.get_running_loop().time() < deadline, f"waited in vain for {what}"
        await asyncio.sleep(0.02)
