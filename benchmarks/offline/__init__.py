"""Offline play, measured with the files that `whist offline` has fetched."""
