import sys

if sys.platform != "linux":
    sys.exit("The benchmark needs Linux: it pins cores and connects from many loopback addresses.")

from .cli import main

main(prog_name="python -m benchmarks")
