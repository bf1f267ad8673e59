"""The rules of Short Whist, as pure functions."""
