import pytest

from tests.client.relay import Relay


@pytest.fixture
async def server(serve_here):
    return await serve_here()


@pytest.fixture
async def relay(server):
    async with Relay(server) as relay:
        yield relay
