"""`python -m tests.simulation 7 20` runs seeds 7 to 20, and says how each that fails does.

Given one seed, it also prints that run's whole story: every frame, kill and failure.
"""

import sys
import traceback

from tests.simulation.running import STEPS, simulate

first, last, failed = int(sys.argv[1]), int(sys.argv[-1]), False
for seed in range(first, last + 1):
    try:
        world = simulate(seed, STEPS)
        print(f"seed {seed}: ok", file=sys.stderr)
    except Exception as fault:
        world, failed = fault.world, True
        place = traceback.extract_tb(fault.__traceback__)[-1:]
        print(f"seed {seed}: {fault!r:.600} in {[each.name for each in place]}", file=sys.stderr)
        if first == last:
            traceback.print_exception(fault)
    if first == last:
        print("\n".join(world.told()))
sys.exit(failed)
