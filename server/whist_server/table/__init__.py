"""A table's seats, host and absences around the engine.

Each move is a function from a table to the log entry that it causes, or a `Refusal`. None
changes the table: only `Table.apply` does, once the entry is stored.
"""
