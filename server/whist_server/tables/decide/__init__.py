"""Each move is a function from a table to the entry that it causes, or a `Refusal`.

None changes the table: only `Table.apply` does, once the entry is stored.
"""
