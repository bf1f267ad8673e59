"""The files that let a browser run the server: fetching them, and packing them for the page."""
