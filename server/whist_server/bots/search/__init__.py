"""Hard's and Expert's search: deal the unseen cards as the play suggests, and try each card.

`kernel/` has the inner loops, which `compiler.py` hands to Numba. `trial.py` runs them for one
seat's view, and `choice.py` decides which cards to try, and for how long.
"""
