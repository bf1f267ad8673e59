"""Tables: seats, host and absences around the engine, and everybody who sits or watches."""
