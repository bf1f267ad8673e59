"""Calling players by Web Push. Their subscriptions are kept in their own logs."""
