import pytest

from tests.harness.valkey import valkey_fixture  # noqa: F401


@pytest.fixture(params=["sqlite", "two nodes"])
async def nodes(request, serve_here, valkey):
    if request.param == "sqlite":
        return [await serve_here()] * 2
    return [await serve_here(valkey.url), await serve_here(valkey.url)]
