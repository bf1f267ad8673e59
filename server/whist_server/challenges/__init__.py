"""Challenges and the daily: the same deals for everybody, each in their own time."""
