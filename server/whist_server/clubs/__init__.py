"""Clubs: members, one lasting link, tables of their own, and seasons."""
