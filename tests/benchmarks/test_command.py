"""`python -m benchmarks` runs and reports. No test here asserts a timing."""

import json
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import psutil
import pytest

from benchmarks import machine
from benchmarks.costs import rows
from benchmarks.parts import PARTS
from benchmarks.plan import ROOT, BenchmarkError

QUICK_RUN = [sys.executable, "-m", "benchmarks", "--quick"]


def benchmark(*arguments):
    command = [*QUICK_RUN, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def test_a_quick_run_measures_every_part_and_target(tmp_path):
    run = benchmark("--json", tmp_path / "run.json", "--plot", tmp_path / "run.svg")
    assert run.returncode == 0, run.stderr

    parts = json.loads((tmp_path / "run.json").read_text())["parts"]
    assert list(parts) == list(PARTS)
    flat = {row: sample for row, (sample,) in parts["flat"].items()}
    assert list(flat) == ["ours", "plain", "valkey", "colyseus", "colyseus-arrays", "floor"]
    assert flat["colyseus"]["frames"] >= 8
    assert 4 <= flat["colyseus-arrays"]["frames"] < 8
    assert parts["paced"]["ours"][0]["moves"] == 240  # 12 tables, 20 periods

    assert parts["players"]["ours"][0]["moves_per_s"] > 0

    assert parts["costs"].keys() == {row.label for row in rows.COMMANDS + rows.PAGES}

    assert "uWebSockets.js" in run.stdout
    targets = run.stdout.partition("### Targets")[2]
    for figure in ("flat out", "paced", "all four", "seated", "Waking", "Start", "Expert", "gone"):
        assert figure in targets
    words = "".join(ElementTree.parse(tmp_path / "run.svg").getroot().itertext())
    assert "Colyseus, array frames" in words


def test_every_command_in_the_schema_has_a_row(monkeypatch):
    assert rows.commands_without_a_row() == [], "Add a line to benchmarks/costs/rows.py"
    monkeypatch.setattr(rows, "COMMANDS", [row for row in rows.COMMANDS if row.label != "knock"])
    assert rows.commands_without_a_row() == ["knock"]


def test_another_checkout_is_the_one_that_runs(tmp_path):
    shutil.copytree(ROOT / "server", tmp_path / "server")
    main = tmp_path / "server/whist_server/__main__.py"
    main.write_text("raise SystemExit('this is the copy')")
    run = benchmark("start", "--other", tmp_path)
    assert run.returncode == 1
    assert "The other checkout: it did not start\nthis is the copy" in run.stderr


def test_a_profiler_is_pointed_at_the_server(tmp_path):
    profiler = f"cp /proc/{{pid}}/cmdline {tmp_path}/{{row}}"
    run = benchmark("flat", "--row", "floor", "--seconds", 1, "--profile", profiler)
    assert run.returncode == 0, run.stderr
    assert "benchmarks.floor" in (tmp_path / "floor").read_text()


def test_a_run_that_is_stopped_leaves_no_server_behind():
    flags = ["flat", "--row", "floor", "--seconds", "100", "--profile", "echo {pid}"]
    with subprocess.Popen([*QUICK_RUN, *flags], cwd=ROOT, stderr=subprocess.PIPE, text=True) as run:
        server = psutil.Process(next(int(line) for line in run.stderr if line.strip().isdigit()))
        run.terminate()
        assert run.wait(30) == 1
    assert not server.is_running()


def test_an_old_node_is_named(tmp_path, monkeypatch):
    node = tmp_path / ".tools/bin/node"
    node.parent.mkdir(parents=True)
    node.write_text("#!/bin/sh\necho v20.19.0\n")
    node.chmod(0o755)
    monkeypatch.setattr(machine, "ROOT", tmp_path)
    with pytest.raises(BenchmarkError, match=r"needs Node 22 or later, and .* is v20\.19\.0"):
        machine.node_for_colyseus()
