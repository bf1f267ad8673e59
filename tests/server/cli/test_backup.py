"""`whist backup` and `whist restore`."""

import asyncio
import shutil
import signal
import stat
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.harness.servers import WHIST
from tests.server.store.follower import CODE, Copy
from tests.server.store.sqlite.files import contents, opened, zero_root_page
from whist_server import kinds

# Root may write anywhere, so the command gives that up once it is imported.
AS_NOBODY = """
import os, whist_server.cli.backup
if os.getuid() == 0:
    os.setuid(65534)
whist_server.cli.main()
"""
# The signal comes when the copy is written but not yet checked.
INTERRUPTED = """
import os, signal, whist_server.cli
from whist_server.store.sqlite import copies
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
vacuum = copies._vacuum
copies._vacuum = lambda *paths: (vacuum(*paths), os.kill(os.getpid(), {signal}))
whist_server.cli.main()
"""


async def whist(command, copy, store, program=None):
    """Returns what it complained of, which is nothing if and only if it succeeded."""
    start = (sys.executable, "-c", program) if program else WHIST
    process = await asyncio.create_subprocess_exec(
        *start, command, copy, "--store", store, stderr=asyncio.subprocess.PIPE
    )
    complaint = (await process.communicate())[1].decode()
    assert "Traceback" not in complaint
    return complaint.strip() or process.returncode or ""


async def a_store(path, entry=b"one"):
    async with opened(path) as store:
        await Copy.new(store, entry)
    return path


async def entries_of(path):
    async with opened(path) as store:
        return (await store.read(kinds.TABLE, CODE)).entries


async def test_a_backup_of_a_busy_server_is_restored_after_a_kill_and_played_on(serve, tmp_path):
    server, copy = await serve(), tmp_path / "copy.db"
    busy, still = await server.host(), await server.host()
    await still.play_until(20)
    await busy.play()
    assert await whist("backup", copy, server.store) == ""
    assert not busy.all("error")
    later = await server.host()
    assert "stop it first" in await whist("restore", copy, server.store)
    await server.kill()

    assert await whist("restore", copy, server.store) == ""
    await server.start()
    assert (await server.resume(still)).played == still.played
    assert await (await server.guest()).refusal("peek", table=later.table) == "unknown_table"
    await (back := await server.resume(busy)).play()
    await back.finished(back.number + 1)

    (replaced,) = tmp_path.glob("*.replaced-*-1")
    async with opened(replaced) as store:
        assert await store.read(kinds.TABLE, later.table)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (copy, replaced, server.store)} == {0o600}


async def test_a_backup_overwrites_nothing_and_needs_a_store_and_a_folder(tmp_path):
    store = await a_store(tmp_path / "tables.db")
    (precious := tmp_path / "precious").write_text("mine")
    before = contents(tmp_path)
    assert "exists already" in await whist("backup", precious, store)
    assert "no store at" in await whist("backup", tmp_path / "copy.db", tmp_path / "missing.db")
    assert "No such file or directory" in await whist("backup", tmp_path / "no/copy.db", store)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_an_interrupted_backup_leaves_no_file_under_its_name(tmp_path, how):
    store = await a_store(tmp_path / "tables.db")
    (folder := tmp_path / "backups").mkdir()
    assert await whist("backup", folder / "copy.db", store, INTERRUPTED.format(signal=int(how)))
    left = [path.name.partition("-")[0] for path in folder.iterdir()]
    assert left == (["copy.db.unfinished"] if how == signal.SIGKILL else [])


@pytest.mark.parametrize("endings", [None, ["", "-wal"], ["", "-wal", "-shm"]])
async def test_a_store_that_can_only_be_read_is_backed_up_whole(tmp_path, endings):
    """As a server left it on stopping, and on crashing."""
    with TemporaryDirectory() as source, TemporaryDirectory() as target:
        async with opened(path := tmp_path / "tables.db") as store:
            await Copy.new(store, b"one")
            for ending in endings or []:
                shutil.copy(f"{path}{ending}", source)
        if not endings:
            shutil.copy(path, source)
        for each in Path(source).iterdir():
            each.chmod(0o444)
        Path(source).chmod(0o555)
        Path(target).chmod(0o777)
        copy = Path(target, "copy.db")
        assert await whist("backup", copy, Path(source, path.name), AS_NOBODY) == ""
        async with opened(shutil.copyfile(copy, tmp_path / "copy.db")) as restored:
            assert (await restored.read(kinds.TABLE, CODE)).entries == [b"one"]
            assert restored.secret == store.secret


async def test_what_is_not_a_sound_backup_is_refused_and_the_store_is_left_alone(tmp_path):
    store = await a_store(tmp_path / "tables.db")
    (empty := tmp_path / "empty").touch()
    (diary := tmp_path / "diary").write_text("Dear diary")
    zero_root_page(damaged := await a_store(tmp_path / "damaged.db"), "snapshots")
    (half := tmp_path / "half.db").write_bytes(store.read_bytes()[: store.stat().st_size // 2])
    before = store.read_bytes()
    assert "no store at" in await whist("restore", empty, store)
    assert "not a Short Whist store" in await whist("restore", diary, store)
    assert "malformed" in await whist("restore", damaged, store)
    assert "malformed" in await whist("restore", half, store)
    assert "the store itself" in await whist("restore", store, store)
    assert "not a Short Whist store" in await whist("restore", store, diary)
    assert (store.read_bytes(), diary.read_text()) == (before, "Dear diary")


async def test_a_restore_replaces_a_store_past_recognition_or_makes_a_new_one(tmp_path):
    copy = await a_store(tmp_path / "copy.db", b"backed up")
    (ruined := await a_store(tmp_path / "tables.db")).write_bytes(bytes(8192))
    assert "keys that were voided since the backup work" in await whist("restore", copy, ruined)
    new = tmp_path / "new" / "tables.db"
    assert await whist("restore", copy, new) == ""
    for store in (ruined, new):
        assert await entries_of(store) == [b"backed up"]


async def test_a_restore_brings_back_no_voided_key_and_no_erased_player(serve_here, tmp_path):
    server, copy = await serve_here(), tmp_path / "copy.db"
    ala, eve = await server.player(), await server.player()
    await ala.enter("create", name="Ala", wait=True)
    await eve.enter("join", table=ala.table, name="Evelyn")
    await eve.do("chat", text="Evelyn was here")
    old_token = ala.token
    assert await whist("backup", copy, server.store) == ""
    new_key = (await ala.ask("new_key", "me"))["key"]
    await eve.ask("erase", "erased")
    await server.stop()

    assert await whist("restore", copy, server.store) == ""
    guest = await (await server.start()).guest()
    for key, token in ((ala.key, old_token), (eve.key, eve.token)):
        assert await guest.refusal("hello", key=key) == "bad_token/unknown_key"
        assert await guest.refusal("resume", table=ala.table, token=token) == "bad_token"
    back = await (await server.player(new_key)).enter("join", table=ala.table, name="Ala")
    assert (back.seat, "Evelyn" in str(back.snapshot)) == ("S", False)
