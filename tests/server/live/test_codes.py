import math

import pytest

from whist_server.live.codes import new_code, read_code


def test_a_code_holds_50_bits_and_no_look_alikes():
    codes = [new_code() for _ in range(500)]
    used = set("".join(codes))
    assert len(codes[0]) * math.log2(len(used)) >= 50
    assert not used & set("0O1IL2Z5S8BGUV")


async def test_a_code_is_read_in_any_case_with_spaces_around_it(serve_here):
    server = await serve_here()
    host, guest = await server.host(), await server.guest()
    lobby = await guest.ask("peek", "lobby", table=f" {host.table.lower()}\n")
    assert (lobby["table"], lobby["offered"], lobby["open"]) == (host.table, "N", list("NEW"))


@pytest.mark.parametrize("text", ["", "A" * 11, "A" * 13, "AAAAA/AAAAAA", "AAAAA\0AAAAAA"])
def test_other_text_is_no_code(text):
    assert read_code(text) is None
