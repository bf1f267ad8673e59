"""`whist offline` and `whist site`, and what a server offers after the first."""

import base64
import hashlib
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from tests.browser.visitor import build_page
from tests.harness.offline import source_of
from tests.harness.tools import ROOT
from whist_server.cli import whist
from whist_server.offline import folder, pins
from whist_server.offline.kit import Kit

SMALL = tuple(pin for pin in pins.PINS if pin.size < 150_000)


def run(*arguments):
    return CliRunner().invoke(whist, [*map(str, arguments)])


def files_in(path):
    return {
        str(each.relative_to(path)): each.read_bytes() for each in path.rglob("*") if each.is_file()
    }


@pytest.fixture(scope="module", autouse=True)
def page_of_the_working_tree(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WHIST_PAGE", build_page(tmp_path_factory.mktemp("built")))
        yield


@pytest.fixture
def home(tmp_path, monkeypatch):
    """It is empty, and only the small files are pinned."""
    monkeypatch.setenv("WHIST_OFFLINE", str(tmp_path / "home"))
    monkeypatch.setattr(folder, "PINS", SMALL)
    return tmp_path / "home"


@pytest.fixture
def published(tmp_path, monkeypatch):
    """A folder that stands in for both publishers, on loopback."""
    (tmp_path / "published").mkdir()
    for pin in SMALL:
        shutil.copy(source_of(pin.name), tmp_path / "published")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "published")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(
            pins, "_PYODIDE_FILES", address := f"http://127.0.0.1:{server.server_port}"
        )
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", address)
        yield tmp_path / "published"
        server.shutdown()


def test_the_list_is_of_the_pinned_pyodide_and_wheels():
    package = json.loads((ROOT / "package.json").read_text())
    assert package["devDependencies"]["pyodide"] == pins.PYODIDE
    for file in json.loads(run("offline", "--list").stdout):
        content = source_of(file["name"]).read_bytes()
        assert (file["sha256"], file["size"]) == (hashlib.sha256(content).hexdigest(), len(content))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.unlink(), "404"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[::-1]), "wrong hash"),
        (lambda path: path.write_bytes(path.read_bytes() * 2), "wrong hash"),
    ],
)
def test_a_bad_download_names_its_cause_and_leaves_nothing(home, published, harm, cause):
    harm(published / SMALL[1].name)
    failed = run("offline")
    assert failed.exit_code == 1
    assert SMALL[1].name in failed.stderr
    assert cause in failed.stderr
    assert list(home.iterdir()) == []


def test_a_wheel_that_pip_cannot_find_is_named(home, published):
    (published / SMALL[2].name).unlink()
    assert f"pip can't get {SMALL[2].name}" in run("offline").stderr
    assert list(home.iterdir()) == []


def test_a_second_run_fetches_only_what_is_damaged_and_drops_an_earlier_releases(home, published):
    assert run("offline").exit_code == 0
    whole = files_in(home)
    earlier = folder.folder().rename(home / "files-0123456789ab")
    (earlier / SMALL[-1].name).write_bytes(b"damaged")
    (published / SMALL[0].name).unlink()
    assert run("offline").exit_code == 0
    assert files_in(home) == whole


def test_a_folder_that_lacks_a_file_is_told_which(home, tmp_path):
    assert SMALL[0].name in run("offline", "--from", tmp_path).stderr


async def test_until_it_has_been_run_nothing_is_offered(home, serve_here, tmp_path):
    server = await serve_here()
    assert json.loads((await server.request("/offline.json")).body)["parts"] == {}
    assert "whist offline" in run("site", tmp_path / "site").stderr
    assert not (tmp_path / "site").exists()


async def test_the_game_is_under_7_mb_and_each_piece_is_served(offline_files, serve_here):
    server = await serve_here()
    listing = json.loads((await server.request("/offline.json")).body)
    pieces = [piece for file in listing["parts"]["game"]["files"].values() for piece in file]
    for piece in pieces:
        digest = hashlib.sha256((await server.request(f"/{piece['url']}")).body).digest()
        assert piece["integrity"] == f"sha256-{base64.b64encode(digest).decode()}"
    gzip = {"Accept-Encoding": "gzip"}
    page = [len((await server.request(f"/{url}", headers=gzip)).body) for url in listing["page"]]
    assert sum(piece["size"] for piece in pieces) + sum(page) < 7_000_000


def test_a_site_replaces_an_earlier_one_and_nothing_else(offline_files, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert run("site", tmp_path).exit_code == 1
    assert files_in(tmp_path) == {"index.html": b"mine"}

    (tmp_path / "index.html").rename(tmp_path / "CNAME")
    assert run("site", tmp_path).exit_code == 0
    first = files_in(tmp_path)
    (tmp_path / "pieces/old.bin").touch()
    assert run("site", tmp_path).exit_code == 0
    assert files_in(tmp_path) == first
    assert {"CNAME", "index.html", "sw.js", *Kit().pieces} <= first.keys()
