import os
import shutil
from pathlib import Path

import pytest

from tests.harness.waiting import eventually
from whist_server.cli import disk

ROOT_MOUNT = "1 0 0:1 / / rw - overlay overlay rw\n"


@pytest.mark.parametrize(
    ("mount", "lasts"),
    [
        ("/ /database rw - ext4 /dev/vdb", False),
        ("/ /data rw - ext4 /dev/vdb", True),
        ("/docker/volumes/short-whist_tables/_data /data rw shared:1 - ext4 /dev/sda1", True),
        (f"/docker/volumes/{'5e' * 32}/_data /data rw - ext4 /dev/sda1", False),
        ("/pods/1/volumes/kubernetes.io~empty-dir/data /data rw - ext4 /dev/sda1", False),
        ("/ /data rw - tmpfs tmpfs", False),
        (r"/ /data/our\040club rw - ext4 /dev/vdb", True),
    ],
)
def test_only_a_disk_that_the_next_container_gets_too_is_lasting(mount, lasts):
    mounts = f"{ROOT_MOUNT}2 1 0:2 {mount} rw\n"
    assert disk.has_lasting_mount(Path("/data/our club/tables.db"), mounts) is lasts


def test_a_machine_of_ones_own_and_valkey_are_never_warned_of(monkeypatch, tmp_path):
    (tmp_path / "mounts").write_text(ROOT_MOUNT)
    monkeypatch.setattr(disk, "_MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(disk, "_DOCKER", tmp_path / "dockerenv")
    monkeypatch.setattr(os, "environ", {})
    assert not disk.is_passing("/srv/tables.db")
    (tmp_path / "dockerenv").touch()
    assert disk.is_passing("/srv/tables.db")
    assert not disk.is_passing("redis://valkey")


async def test_a_server_on_a_passing_disk_says_so_and_promises_nothing(serve):
    store = Path("/dev/shm", f"whist-test-{os.getpid()}", "tables.db")
    try:
        server = await serve(store=store, env=os.environ | {"FLY_APP_NAME": "club"})
        assert "WILL BE LOST" in server.welcome
        assert "will be here" not in server.welcome
        await eventually(lambda: "store_on_passing_disk" in server.log.read_text())
        await server.stop()
    finally:
        shutil.rmtree(store.parent)
