"""Runs one of our Caddyfiles outside Docker: only its addresses are changed, and TLS is off."""

import asyncio
import json
import subprocess
from contextlib import asynccontextmanager, suppress

from tests.harness.servers import Reachable
from tests.harness.tools import free_port, tool
from tests.harness.waiting import eventually


def adapted(caddyfile, folder, **variables):
    """Caddy's own translation into JSON, which starts nothing."""
    command = [tool("caddy"), "adapt", "--adapter", "caddyfile", "--config", caddyfile]
    environment = {"HOME": str(folder), **variables}
    return subprocess.run(command, env=environment, check=True, capture_output=True).stdout.decode()


@asynccontextmanager
async def caddy(caddyfile, folder, upstreams, **variables):
    """`upstreams` gives the server that stands for each `host:port` of the file."""
    text, front = adapted(caddyfile, folder, **variables), Reachable(free_port())
    for name, server in upstreams.items():
        assert f'"{name}"' in text
        text = text.replace(f'"{name}"', f'"127.0.0.1:{server.port}"')
    config = json.loads(text)
    assert config["admin"]["disabled"]
    assert config["apps"].keys() == {"http"}
    (site,) = config["apps"]["http"]["servers"].values()
    site.update(listen=[f"127.0.0.1:{front.port}"], automatic_https={"disable": True})
    (folder / "caddy.json").write_text(json.dumps(config))

    async def answers():
        assert process.returncode is None, (folder / "caddy.log").read_text()
        with suppress(OSError):
            return (await front.request("/healthz")).status == 200

    with (folder / "caddy.log").open("w") as log:
        command = [tool("caddy"), "run", "--config", folder / "caddy.json"]
        environment = {"HOME": str(folder)}
        process = await asyncio.create_subprocess_exec(*command, env=environment, stderr=log)
    try:
        await eventually(answers, "Caddy to start")
        yield front
    finally:
        await front.drop_guests()
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
