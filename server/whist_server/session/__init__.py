"""One connection: the order of its commands, its limits, and dispatch. It knows no feature."""
