"""One Chromium and one server for all these tests, so all of them run in one event loop."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.browser.visitor import DESKTOP, PHONE, PLAIN_HOST, UNPAINTED, Visitor, build_page, launch
from tests.harness.servers import ServerHere, ServerProcess
from whist_server.net.trust import Trust

shared = pytest_asyncio.fixture(scope="session", loop_scope="session")
each_test = pytest_asyncio.fixture(loop_scope="session")


@shared
async def browser():
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        yield browser
        await browser.close()


@pytest.fixture(scope="session")
def fresh_build(tmp_path_factory):
    return build_page(tmp_path_factory.mktemp("built"))


@pytest.fixture(autouse=True)
def serve_the_working_tree(fresh_build, monkeypatch):
    monkeypatch.setenv("WHIST_PAGE", fresh_build)


@shared
async def shared_server(tmp_path_factory, fresh_build):
    folder = tmp_path_factory.mktemp("page")
    flags = ("--no-rate-limits", "--allow-origin", f"http://{PLAIN_HOST}")  # so the name is ours
    server = ServerProcess(folder / "tables.db", folder / "server.log", *flags)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHIST_PAGE", fresh_build)
        await server.start()
    yield server
    await server.stop()


@each_test
async def server(shared_server):
    yield shared_server
    await shared_server.drop_guests()


@each_test
async def own_server(tmp_path):
    """`await own_server(patience=0.2)`: one that a test may tune, stop and start again."""
    async with AsyncExitStack() as stack:

        async def start(**options):
            options.setdefault("trust", Trust([f"http://{PLAIN_HOST}:80"]))
            server = await ServerHere(tmp_path / "own.db", **options).start()
            stack.push_async_callback(server.stop)
            stack.push_async_callback(server.drop_guests)
            return server

        yield start


@each_test
async def visit(browser):
    """`await visit(PHONE, "pl")`: a new browser profile. Any script error in it fails the test.

    A test that takes screenshots asks for `painted=True`.
    """
    visitors = []

    async def arrive(*args, painted=False, **options):
        visitors.append(await Visitor.arrive(browser, *args, **options))
        if not painted:
            script = f"addEventListener('DOMContentLoaded', {UNPAINTED})"
            await visitors[-1].page.context.add_init_script(script)
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        await visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def sit(visit, server):
    """`await sit([deal], PHONE)`: a visitor who hosts a new table from South."""

    async def sit_down(deals=None, *args, at=server, table=None, **options):
        guest = await at.host(name="Ala", deals=deals, **(table or {}))
        return await (await visit(*args, **options)).take_over(at, guest)

    return sit_down


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def device(request):
    return request.param


@pytest.fixture(params=["en", "pl"])
def language(request):
    return request.param
