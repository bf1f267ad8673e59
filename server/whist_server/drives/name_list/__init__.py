"""Reading the names in a pasted list."""
