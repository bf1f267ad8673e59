"""`--share`: runs a tunnel's program, reads what it prints, and tells the host."""
