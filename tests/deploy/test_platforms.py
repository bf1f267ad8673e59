"""No platform is reached. A server runs with each recipe's settings and its proxy's headers."""

import os
import subprocess
import tomllib
from ipaddress import ip_address, ip_network

import pytest
import yaml
from websockets.exceptions import InvalidStatus

from tests.deploy.compose import services
from tests.harness.tools import ROOT

# As docs/nodes.md and docs/hosting.md give them, at their largest in ordinary play.
BYTES = {"TABLES": 150_000, "PLAYERS": 140_000, "TOURNAMENTS": 150_000, "CLUBS": 150_000}


def fly():
    recipe = tomllib.loads((ROOT / "deploy/fly.toml").read_text())
    (disk,) = recipe["mounts"]
    assert recipe["http_service"]["internal_port"] == int(recipe["env"]["PORT"])
    return recipe["env"], disk["destination"], int(disk["initial_size"].removesuffix("gb"))


def render():
    (service,) = yaml.safe_load((ROOT / "deploy/render.yaml").read_text())["services"]
    settings = {each["key"]: each["value"] for each in service["envVars"]}
    return settings, service["disk"]["mountPath"], service["disk"]["sizeGB"]


def most_bytes(settings):
    return sum(int(settings[f"WHIST_MAX_{kind}"]) * size for kind, size in BYTES.items())


@pytest.mark.parametrize(
    ("recipe", "proxy", "header"),
    [(fly, "172.16.3.2", "Fly-Client-IP"), (render, "10.21.157.68", "CF-Connecting-IP")],
)
async def test_a_recipe_keeps_the_store_and_tells_visitors_apart(serve, recipe, proxy, header):
    settings, mount, gigabytes = recipe()
    assert f" WHIST_STORE={mount}/" in (ROOT / "Dockerfile").read_text()
    assert most_bytes(settings) < gigabytes * 1e9
    assert any(ip_address(proxy) in ip_network(n) for n in settings["WHIST_TRUST_PROXY"].split())
    settings |= {"WHIST_TRUST_PROXY": "127.0.0.1", "WHIST_MAX_CONNECTIONS_PER_ADDRESS": "1"}
    server = await serve(env=os.environ | settings)

    def sent_for(visitor, claimed):
        """Both platforms end the list with an address of their own."""
        return {header: visitor, "X-Forwarded-For": f"{claimed}, {visitor}, 203.0.113.1"}

    for visitor in ("198.51.100.1", "198.51.100.2"):
        await server.guest(additional_headers=sent_for(visitor, "192.0.2.1"))
    with pytest.raises(InvalidStatus, match="429"):
        await server.guest(additional_headers=sent_for("198.51.100.1", "192.0.2.2"))
    assert (await server.request("/metrics", headers=sent_for("192.0.2.1", ""))).status == 404


def test_what_composes_nodes_may_store_fits_in_its_valkey(tmp_path):
    assert "\nmaxmemory 1gb\n" in (ROOT / "deploy/valkey.conf").read_text()
    assert most_bytes(services(tmp_path, "nodes")["node1"]["environment"]) < 0.85 * 2**30


async def test_the_systemd_units_command_and_settings_start_a_server(serve, tmp_path):
    lines = (ROOT / "deploy/whist.service").read_text().splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line and line[0] != "#")
    assert unit["ExecStart"].endswith("/bin/whist serve")
    settings = dict(pair.split("=") for pair in unit["Environment"].split())
    # A dynamic user can write nowhere else.
    assert settings["WHIST_STORE"].startswith(f"%S/{unit['StateDirectory']}/")
    assert settings.pop("NUMBA_CACHE_DIR") == f"%C/{unit['CacheDirectory']}"
    store = settings["WHIST_STORE"].replace("%S", str(tmp_path))
    server = await serve(store=store, env=os.environ | settings | {"HOME": "/nonexistent"})
    assert (await server.request("/healthz")).status == 200
    assert await server.stop() == 0  # or Restart=on-failure would undo a stop


def test_the_image_hands_a_disk_of_roots_to_the_servers_user(tmp_path):
    """Only root can change users. For anybody else the script must simply run the command."""
    (data := tmp_path / "data").mkdir(mode=0o700)
    (data / "tables.db").touch(mode=0o600)
    command = ["sh", "-c", "echo move >> tables.db && touch tables.db-wal && id -u"]
    settings = os.environ | {"WHIST_STORE": str(data / "tables.db")}
    user = subprocess.check_output(
        [ROOT / "deploy/entrypoint.sh", *command], cwd=data, env=settings
    )
    assert int(user) == (os.getuid() or 10001)
