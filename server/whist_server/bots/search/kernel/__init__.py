"""The search's inner loops, in the plain Python that Numba can compile. Nothing here imports it.

The answers must be the same uncompiled. So whole numbers stay within 63 bits, chance comes from
`next_random`, and floats are only added, multiplied and compared. The callers make the arrays.
"""
