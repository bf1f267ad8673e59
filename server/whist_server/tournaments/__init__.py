"""What drives and challenges share: following one, its director, and making tables for it."""
