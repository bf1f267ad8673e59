"""Makes all that the search has learned, from our own bots' play alone.

    python -m whist_server.arena.training

It rewrites `bots/search/learned/`. Play with trumps and play without are learned apart.
"""
