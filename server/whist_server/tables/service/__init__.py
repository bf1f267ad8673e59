"""What runs by itself at a table: its audience, its bots, its timers and its finished deals."""
