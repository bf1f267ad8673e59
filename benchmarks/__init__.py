"""Measures our server beside Colyseus and a bare fan-out: `python -m benchmarks --help`."""
