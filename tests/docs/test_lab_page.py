"""Runs the lab's examples as written."""

import inspect
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import whist_lab
from tests.docs.pages import blocks, page, quoted, rows
from whist_lab.observation import PARTS, SIZE

PAGE = page("lab.md")
LOOK, SEARCH, EPISODE, TRAIN = blocks(PAGE, "sh")


@pytest.fixture
def run(tmp_path):
    for text in blocks(PAGE, "python"):
        (tmp_path / text.split()[1]).write_text(text)

    def output(line):
        program, *arguments = shlex.split(line)
        command = [Path(sys.executable).with_name(program), *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    return output


def test_a_copy_is_played_to_the_end(run):
    out = run(LOOK)
    before, after = map(int, re.search(r"Tricks NS (\d+).*\n.* end with (\d+)", out).groups())
    assert after - before in (0, 1)


def test_the_searching_bot_beats_normal_by_more_than_the_margin(run, tmp_path):
    report = json.loads(run(f"{SEARCH} --json"))
    assert report["edge"] > report["margin"]
    assert (tmp_path / "match.pbn").read_text().count("[Board ") == 2 * report["boards"]


def test_an_episode_rewards_partners_alike(run):
    rewards = {agent: float(reward) for agent, reward in map(str.split, run(EPISODE).splitlines())}
    north, east, south, west = (rewards[f"player_{number}"] for number in range(4))
    assert north == south == -east == -west != 0


def test_the_trained_policy_beats_random_cards_in_the_arena(run):
    training, match = TRAIN.splitlines()
    run(training)
    report = json.loads(run(f"{match} --json"))
    assert report["edge"] > report["margin"]


def test_it_lists_every_attribute_of_a_game():
    listed = re.findall(r"ame\.(\w+)", " ".join(row[0] for row in rows(PAGE, "on a `Game`")))
    assert set(listed) == {name for name in dir(whist_lab.Game) if not name.startswith("_")}


def test_it_gives_every_function_with_its_parameters():
    calls = [re.findall(r"\w+", call) for row in rows(PAGE, "function") for call in quoted(row[0])]
    assert {name: parameters for name, *parameters in calls} == {
        name: list(inspect.signature(function).parameters)
        for name, function in inspect.getmembers(whist_lab, inspect.isfunction)
        if name in whist_lab.__all__
    }


def test_it_lays_out_the_observation():
    listed = [(part.strip("`"), int(size)) for part, size, _ in rows(PAGE, "part")]
    assert listed == list(PARTS.items())
    assert f"is {SIZE} zeros and ones" in PAGE
