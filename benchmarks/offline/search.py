"""How strong Hard and Expert are when they search for a bot's pause under Pyodide.

python -m benchmarks.offline.search BOARDS

It counts how far searches get there, and then stops the compiled ones after as much work.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from statistics import fmean, median_low, stdev

from whist_protocol.cards import Card
from whist_protocol.view import View
from whist_server import bots
from whist_server.arena.board import play_board
from whist_server.arena.players import Player
from whist_server.engine.playthrough import Playthrough
from whist_server.offline.kit import Kit

Looks = dict[tuple[str, int], int]
"""By level and cards in hand, how often a search looks at the clock before its time is up."""


def time_searches() -> Looks:
    kit = Kit()
    with tempfile.TemporaryDirectory() as folder:
        for part in kit.parts.values():
            for name, pieces in part.files.items():
                packed = b"".join(kit.pieces[piece.url] for piece in pieces)
                Path(folder, name).write_bytes(gzip.decompress(packed))
        script = Path(__file__).with_name("in-pyodide.js")
        found = json.loads(subprocess.check_output(["node", script, folder]))
    print(f"par takes {found['par']:.1f} s")
    looks = {}
    for case in sorted({(level, cards) for level, cards, *_ in found["searches"]}):
        same = [each for each in found["searches"] if tuple(each[:2]) == case]
        looks[case] = median_low(each[2] for each in same)
        print(*case, f"cards: {looks[case]} looks, up to {max(each[3] for each in same):.2f} s")
    return looks


def held_to(looks: Looks, level: str) -> Player:
    def play(view: View, seed: int) -> Card:
        most, so_far = looks.get((level, len(view.hand)), sys.maxsize), count(1)
        return bots.choose(level, view, seed, out_of_time=lambda: next(so_far) >= most).card

    return play


def main(boards: int) -> None:
    looks = time_searches()
    for level, below in (("hard", "normal"), ("expert", "hard")):
        one, other, rooms = (
            held_to(looks, level),
            held_to(looks, below),
            (Playthrough(), Playthrough()),
        )
        edges = [play_board(((one, one), (other, other)), rooms, 0, n).edge for n in range(boards)]
        margin = 1.96 * stdev(edges) / boards**0.5
        print(
            f"{level} against {below}: {fmean(edges):+.2f} ± {margin:.2f} tricks a deal", flush=True
        )


if __name__ == "__main__":
    main(int(sys.argv[1]))
