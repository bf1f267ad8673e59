"""What every command and every page costs, at a usual size and at ten times that."""
