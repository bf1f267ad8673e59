"""The load generator. Every server is driven by this same code."""
