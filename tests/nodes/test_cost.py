import re
import subprocess
import sys

from tests.harness.tools import ROOT


def test_the_cost_benchmark_runs_and_counts_each_entry_in_out_and_on_disk():
    flags = "--nodes 2 --tables 4 --seconds 0.3 --repeats 1 --deals 1 --fsync everysec"
    command = [sys.executable, "-m", "benchmarks.valkey_cost", *flags.split()]
    output = subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
    (row,) = re.findall(r"\| 2 \| flat out \| (.*) \|", output.replace(",", ""))
    assert all(int(size) > 100 for size in row.split(" | ")[2:5])
    assert re.search(r"deal 2: [\d,]{5,} bytes", output)
