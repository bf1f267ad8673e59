"""The Short Whist server. Its public surface is the `whist` command; nothing here is an API."""
