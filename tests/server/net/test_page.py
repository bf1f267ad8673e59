import re

import pytest

WEB = {
    "index.html": """<html data-languages="en pl"><head><base href="./">
        <link rel="manifest" href="static/manifest.webmanifest">
        <link rel="stylesheet" href="static/style.css">
        <link rel="preload" href="static/words-en-first.json"></head></html>""",
    **dict.fromkeys(["style.css", "preview.png", "manifest.webmanifest"], ""),
}


@pytest.fixture
def web(tmp_path, monkeypatch):
    (tmp_path / "web").mkdir()
    for name, text in WEB.items():
        (tmp_path / "web" / name).write_text(text)
    monkeypatch.setenv("WHIST_PAGE", str(tmp_path / "web"))
    return tmp_path / "web"


async def links(server, rel, path="/", **headers):
    page = (await server.request(path, headers=headers)).body.decode()
    return re.findall(rf'<link rel="{rel}"[^>]* href="([^"]+)"', page)


async def test_a_digests_files_are_cached_for_good_and_never_change(web, serve_here):
    old = await serve_here()
    (link,) = await links(old, "stylesheet")
    (web / "style.css").write_text("upgraded{}")
    new = await serve_here()
    kept = await old.request(f"/{link}")
    assert ("immutable" in kept.headers["Cache-Control"], b"upgraded" in kept.body) == (True, False)
    gone = await new.request(f"/{link}")
    assert (gone.status, gone.headers["Cache-Control"]) == (404, "no-store")
    for path in (*await links(new, "stylesheet"), "static/style.css"):
        assert b"upgraded" in (reply := await new.request(f"/{path}")).body
    assert reply.headers["Cache-Control"] == "no-cache"
    assert await links(new, "manifest") == ["static/manifest.webmanifest"]


@pytest.mark.parametrize(
    ("path", "accepted", "language"),
    [
        ("/", "de-AT, PL-pl;q=0.8, en;q=0.5", "pl"),
        ("/t/CODE?lang=en", "pl", "en"),
        ("/?lang=%22><", "*", "en"),
    ],
)
async def test_the_likely_language_is_preloaded(web, serve_here, path, accepted, language):
    (link,) = await links(await serve_here(), "preload", path, **{"Accept-Language": accepted})
    assert link.endswith(f"/words-{language}-first.json")


@pytest.mark.parametrize(
    ("public_url", "host", "picture"),
    [
        ("https://example.org/whist", "other.example", "https://example.org/whist"),
        (None, "club.example:8000", "http://club.example:8000"),
        (None, 'x"><script>', None),
    ],
)
async def test_an_invite_has_a_title_and_a_picture_and_nothing_of_its_table(
    web, serve_here, public_url, host, picture
):
    server = await serve_here(public_url=public_url)
    table = (await server.host(name="Zenobia")).table
    page = (
        await server.request(f"/t/{table}", headers={"Host": host, "X-Real-IP": "::1"})
    ).body.decode()
    facts = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert "A seat is waiting" in facts["title"]
    assert facts.get("image") == (picture and f"{picture}/static/preview.png")
    assert not any(secret in page for secret in (table, "Zenobia", "<script>"))
