"""A drive's rules: from a command to the entry that it causes."""
