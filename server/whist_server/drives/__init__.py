"""Whist drives: who plays whom, round by round, online and in the hall, and how they stand."""
