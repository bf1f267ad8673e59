"""What is stored of a player. These structs are JSON: changing them changes the format."""
