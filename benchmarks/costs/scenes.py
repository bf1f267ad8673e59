"""Where a command is sent from. Each gives the sender, at a `size` of 1 or 10."""

from collections.abc import Awaitable, Callable

from whist_protocol.cards import RANKS

from .world import Client, World

Scene = Callable[[World, int], Awaitable[Client]]

_WATCHERS, _SEATS, _DEALS, _OPEN_TABLES, _HALL, _FINISHERS, _ROUNDS = 1, 10, 2, 5, 40, 1, 3
"""At the usual size."""
_HANDS = {seat: [rank + suit for rank in RANKS] for seat, suit in zip("SWNE", "SHDC", strict=True)}
_EAST_DEALS_SOUTH_THE_TRUMPS = {
    "deals": [{"dealer": "E", "turn_up": None, "hands": _HANDS}],
    "rules": {"game": "short", "trumps": ["S"]},
}


async def stranger(world: World, _: int) -> Client:
    return Client(world)


async def new_player(world: World, _: int) -> Client:
    return await world.player()


def returning(scene: Scene) -> Scene:
    """The same player on a new connection, before `hello`, once everybody has gone."""

    async def return_to(world: World, size: int) -> Client:
        known = (await scene(world, size)).known
        await world.clear()
        return Client(world, **known)

    return return_to


def visiting(scene: Scene) -> Scene:
    """Another player, who has the link."""

    async def visit(world: World, size: int) -> Client:
        known, visitor = (await scene(world, size)).known, await world.player()
        visitor.known = known | visitor.known
        return visitor

    return visit


# Tables


async def _table(world: World, size: int, seats: str, **order: object) -> list[Client]:
    people = [await world.player() for _ in seats]
    await people[0].ask("create", name="Host", seat=seats[0], pace="instant", **order)
    joined = people[0].last("joined")
    people[0].known |= {"table": joined["table"], "token": joined["token"]}
    for seat, person in zip(seats[1:], people[1:], strict=True):
        await person.ask("join", table=joined["table"], name=f"Guest {seat}", seat=seat)
    for _ in range(_WATCHERS * size):
        await Client(world).ask("watch", table=joined["table"])
    return people


async def waiting_table(world: World, size: int) -> Client:
    """The host of three."""
    return (await _table(world, size, "SWN", wait=True))[0]


async def _four(world: World, size: int) -> list[Client]:
    people = await _table(world, size, "SWNE", wait=True, **_EAST_DEALS_SOUTH_THE_TRUMPS)
    await people[0].ask("start")
    return people


async def on_lead(world: World, size: int) -> Client:
    """The host of four."""
    return (await _four(world, size))[0]


async def asked_to_take_back(world: World, size: int) -> Client:
    south, west, *_ = await _four(world, size)
    await south.ask("play", card="AS")
    await south.ask("take_back")
    return west


async def kept_waiting(world: World, size: int) -> Client:
    west = (await _four(world, size))[1]
    world.skip(world.node.config.patience)
    return west


async def knocked_at(world: World, size: int) -> Client:
    host = await on_lead(world, size)
    await (await world.player()).ask("knock", table=host.known["table"], seat="S")
    return host


async def with_bots(world: World, size: int) -> Client:
    """On turn, after some finished deals."""
    host = await after_a_deal(world, size)
    await host.ask("ready")
    await host.play()
    await host.ask("play", card="$card")
    await host.play()
    return host


async def after_a_deal(world: World, size: int) -> Client:
    (host,) = await _table(world, size, "S")
    await host.play(_DEALS * size)
    host.known |= {"deal": _DEALS * size, "deals": list(range(1, _DEALS * size + 1))}
    return host


async def open_tables(world: World, size: int) -> Client:
    for _ in range(_OPEN_TABLES * size):
        await _table(world, 0, "S", wait=True, listed=True)
    return await world.player()


# Players


async def regular(world: World, size: int) -> Client:
    """Has many seats and some deals, and is at none of those tables."""
    key = (await world.player()).known["key"]
    for number in range(_SEATS * size):
        await (tab := Client(world)).ask("hello", key=key)
        await tab.ask("create", name="Regular", pace="instant", wait=number > 0)
        await (tab.ask("ping") if number else tab.play(_DEALS * size))
        table = tab.last("joined")["table"]
        world.clients.pop().close()
    await (client := Client(world, key=key, table=table)).ask("hello", key=key)
    return client


async def in_practice(world: World, size: int) -> Client:
    player = await regular(world, size)
    await player.ask("practise")
    position = player.last("positions")["positions"][0]["position"]
    await player.ask("play_on", position=position)
    legal = player.last("played_on")["table"]["deal"]["turn"]["legal"]
    player.known |= {"position": position, "answer": legal[0]}
    return player


# Tournaments


async def gathering(world: World, size: int, *, paper: bool = False) -> Client:
    """The organiser of a drive in a hall, which a tenth of the people follow."""
    boss = await world.player()
    code = (await boss.ask("open_tournament", format="drive", paper_cards=paper))["code"]
    names = [f"Player {number}" for number in range(_HALL * size)]
    await boss.ask("add_hall_players", names=names[: 400 - 8])  # so that there is room for more
    one, other, *_ = (row["id"] for row in boss.last("tournament")["standings"])
    boss.known |= {"tournament": code, "one": one, "other": other, "text": "\n".join(names)}
    for _ in range(_HALL * size // 10):
        await (await world.player()).ask("follow", tournament=code)
    return boss


async def empty_drive(world: World, size: int) -> Client:
    boss = await world.player()
    await boss.ask("open_tournament", format="drive")
    boss.known["names"] = [f"Player {number}" for number in range(_HALL * size)]
    return boss


async def mid_drive(world: World, size: int) -> Client:
    """The same, with every result of the third round typed."""
    boss = await gathering(world, size)
    await boss.ask("begin")
    for played in range(1, _ROUNDS + 1):
        results = [
            {"round": played, "number": table["number"], "tricks": [7]}
            for table in boss.last("tournament")["tables"]
        ]
        await boss.run("", [boss.frame("hall_result", result) for result in results])
        if played < _ROUNDS:
            await boss.ask("next_round", after=played)
    await boss.ask("pause")
    boss.known["act"] = max(act["number"] for act in boss.last("tournament")["drive"]["acts"])
    return boss


async def paper_drive(world: World, size: int) -> Client:
    await (boss := await gathering(world, size, paper=True)).ask("begin")
    return boss


async def doubled_entry(world: World, size: int) -> Client:
    boss = await gathering(world, size)
    await (comer := await world.player()).ask(
        "enter", tournament=boss.known["tournament"], name="A"
    )
    boss.known["online"] = comer.last("tournament")["you"]
    return boss


async def after_the_daily(world: World, _: int) -> Client:
    await (player := await world.player()).ask(
        "enter", tournament="daily", name="A", pace="instant"
    )
    await player.play(4)
    await player.ask("leave")
    return player


async def finished_challenge(world: World, size: int) -> Client:
    """The last of its finishers."""
    opened = await (await world.player()).ask("open_tournament", format="challenge", deals=1)
    for _ in range(_FINISHERS * size):
        player = await world.player()
        await player.ask("enter", tournament=opened["code"], name="Finisher", pace="instant")
        await player.play(1)
    await world.settle()
    player.known["tournament"] = opened["code"]
    return player


# Clubs


async def club(world: World, size: int) -> Client:
    """The organiser of a hall's regulars, with an evening in its season."""
    boss = await world.player()
    code = (await boss.ask("open_club", title="Tuesdays", name="Ala"))["code"]
    await boss.ask("configure_club", meeting={"start": "2027-01-05T19:30", "zone": "UTC"})
    await boss.ask("add_members", names=[f"Player {number}" for number in range(_HALL * size)])
    drive = await boss.ask("open_tournament", format="drive", rounds=1, club=code)
    await boss.ask("add_hall_players", members=["m2", "m3", "m4", "m5"])
    await boss.ask("begin")
    await boss.ask("hall_result", round=1, number=1, tricks=[7])
    await boss.ask("leave")
    await world.settle()
    boss.known |= {"club": code, "tournament": drive["code"]}
    return boss
