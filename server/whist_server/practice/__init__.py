"""Practice: trying a position again, five positions at a time, and what costs a player most."""
