"""What runs by itself for players: their logins, their records, and spreading their changes."""
