"""Hard's and Expert's search: deal the unseen cards as the play suggests, and try each card.

Everything here works on NumPy arrays whose last axis runs over thousands of deals at once.
"""
