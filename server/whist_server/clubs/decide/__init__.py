"""Pure functions from a club, or one of its seasons, and a command to what changes."""
