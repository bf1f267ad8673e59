"""Duplicate matches between two ways of playing, with no server."""
