"""What runs by itself for clubs: telling their followers, and filling their seasons."""
