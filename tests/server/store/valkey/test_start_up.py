"""The URL, and what a node makes of the Valkey that it finds there."""

import subprocess
import traceback

import pytest
from structlog.testing import capture_logs

from tests.harness.tools import free_port, tool
from tests.harness.valkey import Valkey
from tests.server.store.follower import (
    KINDS,
    Copy,
)
from whist_server.store import open_store
from whist_server.store.interface import StoreError, StoreOptions


async def refusal(url):
    with pytest.raises(StoreError) as caught:
        await open_store(url, StoreOptions(KINDS))
    assert "sesame" not in "".join(traceback.format_exception(caught.value))
    assert "\n" not in str(caught.value)
    return str(caught.value)


async def remarks(url):
    with capture_logs() as lines:
        await (await open_store(url, StoreOptions(KINDS))).close()
    return {line["setting"]: line["log_level"] for line in lines}


@pytest.mark.parametrize(
    "rest",
    [
        ":sesame/x@127.0.0.1:{port}",
        "127.0.0.1:{port}/sesame@127.0.0.1:{port}",
        ":sesame#x@127.0.0.1:{port}",
        ":[sesame@127.0.0.1:{port}",
        ":sesame@127.0.0.1:port",
        ":sesame@127.0.0.1:{port}/first",
        ":sesame@127.0.0.1:{port}?retry_on_timeout=yes",
        ":sesame@127.0.0.1:{port}?ssl_ca_certs=only-for-rediss",
    ],
)
async def test_a_malformed_url_is_refused_without_being_quoted(rest):
    assert "must look like" in await refusal("redis://" + rest.format(port=free_port()))


async def test_an_unreachable_valkey_is_named():
    place = f"127.0.0.1:{free_port()}"
    assert f"the store at {place}" in await refusal(f"redis://:sesame@{place}")


async def test_a_password_is_percent_decoded_and_a_wrong_one_is_refused(tmp_path):
    async with Valkey(tmp_path, password="open/sesame@") as valkey:
        place = f"127.0.0.1:{valkey.port}"
        assert "password" in await refusal(f"redis://:sesame@{place}")
        assert "authenticated" in await refusal(f"redis://{place}")
        store = await open_store(f"redis://:open%2Fsesame%40@{place}/2", StoreOptions(KINDS))
        await Copy.new(store)
        await store.close()
        assert await valkey.ask("ZCARD", "whist:used:table", db=2) == 1


async def test_a_server_that_echoes_the_greeting_does_not_give_the_password_away(tmp_path):
    async with Valkey(tmp_path, "--rename-command", "HELLO", "") as valkey:
        url = f"redis://:{'sesame' * 40}@127.0.0.1:{valkey.port}"
        assert "unknown command" in await refusal(url)


async def test_tls_works_and_checks_the_certificate(tmp_path):
    certificate, key, port = tmp_path / "cert.pem", tmp_path / "key.pem", free_port()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [tool("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key]
    async with Valkey(tmp_path, *tls, "--tls-auth-clients", "no", password="sesame"):
        url = f"rediss://:sesame@127.0.0.1:{port}"
        assert "certificate" in (await refusal(url)).lower()
        store = await open_store(f"{url}?ssl_ca_certs={certificate}", StoreOptions(KINDS))
        await Copy.new(store, b"one")
        await store.close()


async def test_a_newer_format_is_refused_untouched(valkey):
    await valkey.ask("SET", "whist:format", 4)
    assert "newer release" in await refusal(valkey.url)
    assert await valkey.ask("KEYS", "*") == [b"whist:format"]
    assert await valkey.ask("GET", "whist:format") == b"4"


async def test_cluster_mode_is_refused(tmp_path):
    cluster = ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]
    async with Valkey(tmp_path, *cluster) as valkey:
        assert "Cluster mode" in await refusal(valkey.url)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("appendonly", "no"),
        ("appendfsync", "everysec"),
        ("no-appendfsync-on-rewrite", "yes"),
        ("maxmemory-policy", "volatile-lru"),
    ],
)
async def test_a_setting_that_can_lose_moves_is_warned_of(valkey, setting, value):
    await valkey.ask("CONFIG", "SET", "appendfsync", "always")
    assert await remarks(valkey.url) == {}
    await valkey.ask("CONFIG", "SET", setting, value)
    assert await remarks(valkey.url) == {setting: "warning"}


async def test_a_user_without_admin_rights_will_do_and_is_told_what_info_shows(valkey):
    await valkey.ask("CONFIG", "SET", "appendonly", "no")
    rights = ["on", ">sesame", "~whist:*", "&whist:*", "+@all", "-@dangerous", "+info"]
    await valkey.ask("ACL", "SETUSER", "whist", *rights)
    url = f"redis://whist:sesame@127.0.0.1:{valkey.port}"
    assert await remarks(url) == {
        "appendonly": "warning",
        "appendfsync": "info",
        "no-appendfsync-on-rewrite": "info",
    }
    store = await open_store(url, StoreOptions(KINDS))
    await Copy.new(store, b"one")
    await store.close()
