"""What runs a drive on a node: its tables, its waits and its players' records."""
