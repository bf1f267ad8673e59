"""Players: one person on any device, with their key, their seats and their record."""
