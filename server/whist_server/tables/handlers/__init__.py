"""The commands about tables: the ways in, what is done there, and questions about deals."""
