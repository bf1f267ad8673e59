"""A club's commands: joining and running it, and going to its tables and drives."""
