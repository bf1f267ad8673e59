"""`released/` has the wire as each release promised it. Nothing there is ever edited."""

import json
from itertools import product
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.harness.deals import a_suit_each
from tests.harness.device_deals import device_deal
from tests.harness.push_service import push_fixture  # noqa: F401
from tests.protocol.compatibility import breaks
from tests.protocol.tournament_frames import a_drive_and_a_challenge
from whist_protocol.schema import schema

HERE = Path(__file__).parent


def test_nothing_that_was_released_has_gone_or_changed():
    releases = sorted((HERE / "released").glob("*.json"))
    assert releases
    for release in releases:
        assert list(breaks(json.loads(release.read_text()), schema())) == [], release.name


def add_field(part, *, required):
    part["properties"]["extra"] = {"type": "string"}
    part["required"] += ["extra"] * required


@pytest.mark.parametrize(
    ("name", "change", "found"),
    [
        ("Chat", lambda p: p["properties"].pop("text"), ["Chat.text has gone"]),
        ("Chat", lambda p: p["properties"]["seq"].update(type="string"), ["Chat.seq has changed"]),
        ("Chat", lambda p: p["required"].remove("text"), ["Chat.text is no longer required"]),
        ("Say", lambda p: p["properties"]["text"].update(maxLength=9), ["Say.text has changed"]),
        ("Cut", lambda p: p["properties"]["type"].update(enum=["x"]), ["Cut.type has changed"]),
        ("Say", lambda p: add_field(p, required=True), ["Say.extra is newly required"]),
        ("Hands", lambda p: add_field(p, required=True), ["Hands.extra is newly required"]),
        ("ServerFrame", lambda p: p.update(type="object"), ["ServerFrame has changed"]),
        (
            "ClientFrame",
            lambda p: p["discriminator"]["mapping"].pop("cut"),
            ["ClientFrame has lost cut"],
        ),
        ("Say", lambda p: add_field(p, required=False), []),
        ("Chat", lambda p: add_field(p, required=True), []),
        ("Chat", lambda p: p["properties"]["seq"].update(description="Reworded."), []),
    ],
)
def test_a_break_is_told_from_an_addition(name, change, found):
    changed = schema()
    change(changed["$defs"][name])
    assert list(breaks(schema(), changed)) == found


def test_a_message_that_has_gone_is_a_break():
    changed = schema()
    del changed["$defs"]["Pong"]
    assert list(breaks(schema(), changed)) == ["Pong has gone"]


async def tapped(server, frames):
    """A guest whose frames, both ways, are kept just as they crossed the socket."""
    guest = await server.guest()
    send, receive = guest.socket.send, guest.socket.recv

    async def sending(text):
        frames["ClientFrame"].append(json.loads(text))
        await send(text)

    async def receiving():
        frames["ServerFrame"].append(json.loads(text := await receive()))
        return text

    guest.socket.send, guest.socket.recv = sending, receiving
    await guest.ask("ping", "pong")  # the read that had begun is not tapped
    return guest


async def an_evening(server, frames):
    host, friend, tab, watcher = [await tapped(server, frames) for _ in range(4)]
    await host.enter("create", name="Ala", pace="instant", wait=True, deals=[a_suit_each()] * 2)
    await friend.ask("peek", "lobby", table=host.table)
    await host.do("configure", listed=True)
    await friend.ask("about", "about")
    await friend.ask("list_tables", "tables")
    await tab.enter("find_table", name="Ola")
    await tab.do("leave")
    await friend.enter("join", table=host.table, name="Ola")
    await tab.enter("resume", table=host.table, token=friend.token)
    await watcher.enter("watch", table=host.table)
    await host.ask("invite", "invite", base=server.http)
    await host.do("cut")
    await host.do("change_seat", seat="E")
    await host.do("change_seat", seat="S")
    await host.do("configure", hints=True)
    await friend.do("chat", text="Dzień dobry")
    await friend.do("call_stand_in", seat="S")
    await host.do("back")
    await host.do("start")
    await friend.play(last_deal=2)
    await host.play_until(0)
    await host.ask("hint", "hint")
    await host.play_until(4)
    await host.ask("why", "why")
    await host.play(last_deal=2)
    await host.finished(2)
    await watcher.ask("review", "review", deal=1)
    await watcher.ask("analyse", "analysis", deal=1, seat="S")
    await watcher.ask("par", "par", deal=1)
    await (curious := await tapped(server, frames)).enter("watch", table=host.table)
    for deal, seat in product((1, 2), "NESW"):  # more than there are workers
        await curious.send("analyse", deal=deal, seat=seat)
    await curious.until(lambda: curious.all("queued"))
    await curious.do("leave")
    await watcher.ask("export", "pbn", deals=[1, 2])
    await watcher.refusal("ready")
    await (await tapped(server, frames)).enter("resume", table=host.table, token=host.token)
    await host.do("remove", seat=friend.seat)
    await host.do("leave")
    await watcher.until(lambda: watcher.all("host") and watcher.status("S") is None)


async def a_players_day(server, frames):
    host, friend, stranger = [await tapped(server, frames) for _ in range(3)]
    key = (await host.ask("hello", "me"))["key"]
    await (await tapped(server, frames)).ask("hello", "me", key=key)  # it will be signed out
    await host.enter("create", name="Ala", pace="instant", wait=True)
    await friend.enter("join", table=host.table, name="Ola")
    friend.drop()
    await host.until(lambda: host.status("N") == "away")
    await stranger.ask("knock", "knocking", table=host.table, seat="N")
    await host.do("let_in", seat="N")
    await stranger.do("leave")
    await host.do("start")
    await host.play(last_deal=1)
    await host.finished(1)
    await host.ask("device_link", "invite", base=server.http)
    fields = {"name": "Alicja", "lesson": "trumps", "table": host.table}
    await host.ask("weak_spots", "weak_spots")
    position = (await host.ask("practise", "positions"))["positions"][0]["position"]
    table = (await host.ask("play_on", "played_on", position=position))["table"]
    await host.ask("try_card", "tried", position=position, card=table["deal"]["turn"]["legal"][0])
    await host.do("choose_portrait", portrait="cap")
    await host.do("import_rubbers", browser="1", rubbers={})
    await host.do("add_deal", **device_deal())
    for kind in ("me", "rename", "learned", "new_key", "record", "my_data", "give_up", "erase"):
        await host.do(kind, **fields)


async def second_thoughts(server, frames):
    host, friend = [await tapped(server, frames) for _ in range(2)]
    order = {"rules": {"game": "tricks", "trumps": ["NT"]}, "deals": [a_suit_each("E")]}
    await host.enter("create", name="Ala", pace="instant", wait=True, **order)
    await friend.enter("join", table=host.table, name="Ola", seat="W")
    await host.do("start")
    await host.do("play", card=host.legal[0])
    for agree in (False, True):
        await host.do("take_back")
        await friend.do("answer_take_back", agree=agree)
    await host.do("claim")
    await host.finished(1)
    await host.ask("review", "review", deal=1)


async def a_fifth(server, frames):
    host, fifth = (await server.four())["S"], await tapped(server, frames)
    await fifth.enter("cut_in", table=host.table, name="Ewa")
    await fifth.do("chat", text="After you")
    await (await server.guest()).enter("cut_in", table=host.table, name="Iza")
    await fifth.until(lambda: fifth.all("waiting"))


async def a_club(server, frames):
    boss, member = [await tapped(server, frames) for _ in range(2)]
    for each in (boss, member):
        await each.do("hello")
    code = (await boss.ask("open_club", "club", title="Tuesdays", name="Ala"))["code"]
    meeting = {"start": "2027-01-05T19:30", "zone": "Europe/London", "weekly": True}
    await boss.do("configure_club", approval=True, meeting=meeting)
    await member.do("peek_club", club=code)
    await member.do("join_club", club=code, name="Ola")
    await boss.do("admit_member", member="m2")
    await boss.do("add_members", names=["Ann", "Bob", "Cy", "Dot"])
    drive = await boss.ask("open_tournament", "tournament", format="drive", rounds=1, club=code)
    await boss.do("add_hall_players", members=["m3", "m4", "m5", "m6"])
    await boss.do("begin")
    await boss.do("hall_result", round=1, number=1, tricks=[8])
    await member.enter("go_to_club_table")
    await member.until(lambda: (seen := member.all("club")[-1])["season"] and seen["tables"])
    await boss.do("take_over_drive", tournament=drive["code"])
    await boss.do("match_member", member="m3", device="m2")
    await boss.do("change_member", member="m2", organiser=True)
    await boss.do("remove_member", member="m4")
    for kind in ("season", "end_season", "change_link", "club_invite", "club_calendar", "me"):
        await boss.do(kind, base=server.http)
    await boss.do("leave_club")


async def being_called(server, frames, phone):
    guest = await tapped(server, frames)
    fields = {"subscription": phone.subscription, "endpoint": phone.endpoint, "hidden": True}
    for kind in ("hello", "push_key", "subscribe", "visibility", "unsubscribe"):
        await guest.do(kind, **fields)


async def test_real_frames_of_every_type_fit_the_schema_that_is_served(serve_here, push):
    server = await serve_here(patience=0, sender=push.sender)
    frames = {"ClientFrame": [], "ServerFrame": []}
    await being_called(server, frames, push.phone())
    await an_evening(server, frames)
    await a_players_day(server, frames)
    await second_thoughts(server, frames)
    await a_fifth(server, frames)
    await a_club(server, frames)
    await a_drive_and_a_challenge(lambda: tapped(server, frames))
    served = json.loads((await server.request("/schema.json")).body)
    assert served == schema()
    Draft202012Validator.check_schema(served)

    for direction, seen in frames.items():
        validator = Draft202012Validator(served | {"$ref": f"#/$defs/{direction}"})
        for frame in unlike(seen):
            validator.validate(frame)
        assert not validator.is_valid({"type": "play", "card": "1S"})
        assert not validator.is_valid([{"type": "turn", "seat": "N"}])

    def types(union):
        return set(served["$defs"][union]["discriminator"]["mapping"])

    assert {command["type"] for command in frames["ClientFrame"]} == types("ClientFrame")
    assert {m["type"] for frame in frames["ServerFrame"] for m in frame} == types("ServerMessage")


def unlike(frames):
    """One frame of each outline, since validating hundreds of ordinary cards is slow."""

    def outline(node):
        if isinstance(node, dict):
            return node.get("type"), *((key, outline(value)) for key, value in node.items())
        return frozenset(map(outline, node)) if isinstance(node, list) else type(node)

    return {outline(frame): frame for frame in frames}.values()
