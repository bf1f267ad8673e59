"""The comparison is fair only if Colyseus does the work that our server does."""

import asyncio
from random import Random

import msgspec
import pytest

from benchmarks.load.crowd import next_source
from benchmarks.load.dialects import Whist
from benchmarks.load.wire import Socket
from benchmarks.plan import QUICK
from benchmarks.servers import running
from tests.harness.waiting import PATIENCE
from whist_protocol.cards import PACK, SEATS, clockwise_from, left_of

COLYSEUS_ROWS = ["colyseus", "colyseus-arrays"]


class Listener(Socket):
    """Keeps every field of every message, where the generator reads only a few."""

    def __init__(self, dialect):
        super().__init__()
        self.dialect, self.inbox, self.heard = dialect, asyncio.Queue(), []

    def on_frame(self, payload):
        if not self.dialect.read(self, payload):
            return
        if isinstance(self.dialect, Whist):
            messages = msgspec.json.decode(payload)
        else:
            body = 2 + payload[1] % 32
            name, fields = payload[2:body].decode(), msgspec.msgpack.decode(payload[body:])
            messages = fields if name == "events" else [{"type": name, **fields}]
        for message in messages:
            self.inbox.put_nowait({k: v for k, v in message.items() if v is not None})

    def say(self, command, **fields):
        self.dialect.send(self, command, fields)

    async def until(self, *kinds):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.heard.append(message := await self.inbox.get())
                if message["type"] in kinds:
                    return message


def a_deal(dealer, rng):
    """Not the server's shuffle, so that a change to it can't lose the rare cases below."""
    pack = rng.sample(PACK, len(PACK))
    hands = {seat: pack[first::4] for first, seat in enumerate(clockwise_from(left_of(dealer)))}
    return {"dealer": dealer, "turn_up": pack[-1], "hands": hands}


async def seat_four(server, **options):
    players, how, fields = {}, "create", {"wait": True, **options}
    for seat in SEATS:
        players[seat] = player = Listener(server.dialect)
        fields |= {"name": seat, "seat": seat}
        await server.dialect.enter(player, next_source(), server.port, how, fields)
        how, fields = "join", {"table": (await player.until("joined"))["table"]}
    players["N"].say("start")
    return players


async def play_deal(players, rng, *, mistakes):
    """Every legal card may come after wrong ones, each of which must be refused."""
    for _ in PACK:
        turns = {seat: await player.until("turn") for seat, player in players.items()}
        seat = turns["N"]["seat"]
        mover, turn = players[seat], turns[seat]
        card = rng.choice(turn["legal"])
        if mistakes:
            other = players[rng.choice([s for s in SEATS if s != seat])]
            wrong = [(other, card, 1), (mover, card, 1), (mover, "1X", None), (mover, card, "x")]
            illegal = [c for c in PACK if c not in turn["legal"]]
            for player, bad, seq in wrong + [(mover, c, None) for c in rng.sample(illegal, 4)]:
                player.say("play", card=bad, turn=seq)
                await player.until("error")
        mover.say("play", card=card, turn=turn["seq"])
    await players["N"].until("score")
    for asker in players.values():
        asker.say("ready")
        await players["N"].until("ready")


def from_the_first_deal(heard):
    """Our server also numbers the arrivals, words its errors, offers claims and sends `may`."""
    first = next(index for index, message in enumerate(heard) if message["type"] == "deal")
    return [
        {"type": "error", "code": message["code"]}
        if message["type"] == "error"
        else message | {"seq": message["seq"] - heard[first]["seq"], "claim": None}
        for message in heard[first:]
        if message["type"] != "may"
    ]


async def what_each_seat_hears(row):
    rng = Random(3)  # its deals reach every way of scoring
    deals = [a_deal(SEATS[number % 4], rng) for number in range(41)]
    async with running(row, QUICK) as server:
        players = await seat_four(server, deals=deals)
        for number in range(len(deals) - 1):
            await play_deal(players, rng, mistakes=number == 0)
        for player in players.values():
            await player.until("turn")
            player.close()
    return {seat: from_the_first_deal(player.heard) for seat, player in players.items()}


async def test_the_same_cards_bring_the_same_events_and_refusals():
    ours = await what_each_seat_hears("ours")
    everything = [message for heard in ours.values() for message in heard]

    def seen(kind, field):
        return {message.get(field) for message in everything if message["type"] == kind}

    assert seen("error", "code") == {
        *("bad_message", "not_your_turn", "stale_turn", "not_in_hand", "must_follow_suit")
    }
    assert seen("score", "honours_void") == {None, "out_by_tricks", "at_four"}
    assert seen("game_won", "value") == {1, 2, 3}
    assert seen("rubber_won", "side") == {"NS", "EW"}
    for row in COLYSEUS_ROWS:
        theirs = await what_each_seat_hears(row)
        for seat in SEATS:
            assert theirs[seat] == ours[seat], f"{row}, seat {seat}"


@pytest.mark.parametrize("row", COLYSEUS_ROWS)
async def test_colyseus_shuffles_a_whole_pack_for_each_deal(row):
    async with running(row, QUICK) as server:
        players = await seat_four(server)
        for _ in range(2):
            await play_deal(players, Random(0), mistakes=False)
        for player in players.values():
            player.close()

    def dealt(seat, kind):
        return [message for message in players[seat].heard if message["type"] == kind]

    first, second = ({seat: dealt(seat, "deal")[n]["hand"] for seat in SEATS} for n in (0, 1))
    assert first != second
    for number, hands in enumerate((first, second)):
        assert sorted(card for hand in hands.values() for card in hand) == sorted(PACK)
        dealer = dealt("N", "deal")[number]["dealer"]
        assert dealt("N", "turn_up")[number]["card"] in hands[dealer]
