"""What runs by itself: finding who is waited for, and calling them."""
