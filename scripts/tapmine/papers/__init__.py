"""What only reproduces the two texts."""
