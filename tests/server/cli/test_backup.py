import asyncio

from tests.harness.servers import WHIST


async def back_up(store, copy):
    process = await asyncio.create_subprocess_exec(
        *WHIST, "backup", copy, "--store", store, stderr=asyncio.subprocess.PIPE
    )
    return (await process.communicate())[1].decode()


async def test_a_backup_of_a_busy_server_is_restored_and_played_on(serve, tmp_path):
    server = await serve()
    busy, still = await server.host(), await server.host()
    await still.play_until(20)
    await busy.play()
    assert await back_up(server.store, tmp_path / "copy.db") == ""
    assert not busy.all("error")
    await server.kill()

    restored = await serve(store=tmp_path / "copy.db")
    assert (await restored.resume(still)).played == still.played
    await (back := await restored.resume(busy)).play()
    await back.finished(back.number + 1)


async def test_a_backup_overwrites_nothing_and_needs_a_store(serve, tmp_path):
    (precious := tmp_path / "precious").write_text("mine")
    assert "exists already" in await back_up((await serve()).store, precious)
    assert "no store at" in await back_up(tmp_path / "missing.db", tmp_path / "copy.db")
    assert (precious.read_text(), (tmp_path / "copy.db").exists()) == ("mine", False)
