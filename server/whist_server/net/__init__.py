"""Sockets and HTTP. Nothing here decides anything about a game."""
