import pytest

from tests.offline.player import Browser


@pytest.fixture
async def browser():
    yield (browser := Browser())
    browser.stop()
