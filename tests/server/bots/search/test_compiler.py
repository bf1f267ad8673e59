"""Compiled and uncompiled, and the cache. The kernel is not compiled again here."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tests.harness.tools import ROOT
from tests.server.bots.positions import views
from whist_server.bots import choose, searches
from whist_server.bots.search import cache, choice, loops, trial
from whist_server.bots.search.history import seen_in
from whist_server.bots.search.network import values
from whist_server.bots.search.trial import Trial


def uncompiled(monkeypatch):
    for module in choice, trial:
        monkeypatch.setattr(module, "fastest", lambda: loops.UNCOMPILED)


@pytest.mark.filterwarnings("error")  # as NumPy gives when a number overflows
@pytest.mark.parametrize("trump", [None, "NT"])
def test_uncompiled_it_draws_the_same_deals_and_takes_the_same_tricks(trump, monkeypatch):
    def answers():
        for view in views(2, trump=trump):
            if len(view.played) % 3 == 0:
                used, results = trial.fastest(), Trial(view, 2**64 - 1).try_cards(view.legal[:2], 5)
                yield results.tricks.tolist(), results.honours.tolist()
                yield values(used, view, seen_in(used, view), view.legal)
            if len(view.played) in range(36, 40):
                yield choose("expert", view, 1), choose("hard", view, 1)

    assert loops.fastest() != loops.UNCOMPILED
    compiled = list(answers())
    uncompiled(monkeypatch)
    assert list(answers()) == compiled


def test_looking_at_the_time_changes_nothing_until_it_runs_out(monkeypatch):
    tried, try_cards = [], Trial.try_cards

    def spy(self, cards, deals):
        tried.append(deals)
        return try_cards(self, cards, deals)

    monkeypatch.setattr(Trial, "try_cards", spy)
    for view in views(1, "normal"):
        for level in "hard", "expert":
            assert choose(level, view, 1, out_of_time=lambda: False) == choose(level, view, 1)
            tried.clear()
            assert choose(level, view, 1, out_of_time=lambda: True).card in view.legal
            assert tried in ([[], [4]] if searches(level, view) else [[]])


def test_a_seed_gives_the_same_deals_in_any_lots():
    view = next(views(1))
    whole, lots = Trial(view, 1), Trial(view, 1)
    in_lots = np.hstack([lots.try_cards(view.legal, deals).tricks for deals in (1, 6, 13)])
    assert (whole.try_cards(view.legal, 20).tricks == in_lots).all()


def in_a_copy(tmp_path, program):
    sources = os.pathsep.join([str(tmp_path / "install"), str(ROOT / "protocol")])
    paths = {"PYTHONPATH": sources, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    preamble = "from whist_server.bots.search import loops; assert 'install' in loops.__file__; "
    command = [sys.executable, "-B", "-c", preamble + program]
    return subprocess.check_output(command, env=os.environ | paths, text=True).strip()


def test_the_cache_serves_an_install_elsewhere_with_no_writing_until_the_kernel_changes(tmp_path):
    loops.fastest()
    package = shutil.copytree(ROOT / "server/whist_server", tmp_path / "install/whist_server")
    shutil.copytree(cache.folder(), tmp_path / "cache" / cache.folder().name)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    misses = "print(sum(len(each.stats.cache_misses) for each in loops.fastest()))"
    assert in_a_copy(tmp_path, misses) == "0"
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before

    with (package / "bots/search/kernel/cards.py").open("a") as callee:
        callee.write("# changed\n")
    assert in_a_copy(tmp_path, "print(loops.must_compile())") == "True"


def test_with_nowhere_to_cache_it_still_compiles(tmp_path, monkeypatch):
    from whist_server.bots.search import compiler

    (tmp_path / "file").touch()
    monkeypatch.setattr(compiler, "folder", lambda: tmp_path / "file/cache")
    compiled = compiler.compile_all({"note_clues": loops.UNCOMPILED.note_clues})["note_clues"]
    assert (len(compiled.signatures), compiled.stats.cache_path) == (1, None)
