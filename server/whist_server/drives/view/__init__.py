"""What is worked out from a drive to be shown: score cards, places and prizes."""
