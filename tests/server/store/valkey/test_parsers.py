"""The client library reads answers with hiredis wherever that happens to be installed."""

import pytest
from redis._parsers import _AsyncHiredisParser, _AsyncRESP3Parser

from tests.harness.waiting import eventually
from tests.server.store.follower import (
    CODE,
    TABLE,
    Copy,
    record,
)
from whist_server.store.interface import StoreError


@pytest.mark.parametrize("parser", [_AsyncRESP3Parser, _AsyncHiredisParser], indirect=True)
async def test_news_and_answers_are_told_apart(node, valkey):
    store, writer = await node(), await node()
    first = await Copy.new(writer)
    second = await Copy.of(store)
    assert await store.read_index("message", 1) == []
    first.log.announce({"ala": 1})
    await first.store(
        b"message", index={"message": (1, b"message")}, records={"message": b"message"}
    )
    await eventually(lambda: second.entries)
    await second.store(b"two")
    await eventually(lambda: first.entries == second.entries == [b"message", b"two"])
    assert second.log.connected == {"ala": 1}
    assert await store.read_index("message", 1) == [(TABLE, CODE, b"message")]
    assert await record(store, "message") == b"message"
    assert await store.in_use(TABLE) == [CODE]

    await valkey.ask("SET", "whist:log:BAD", "not a stream")
    with pytest.raises(StoreError, match="WRONGTYPE"):
        await store.read(TABLE, "BAD")
    await writer.delete(TABLE, CODE)
    await eventually(lambda: second.saved is None)
    assert second.heard.count("restore") == 2
