"""The page (`web/`), and a Python client."""
