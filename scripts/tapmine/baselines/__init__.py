"""The usual routes to complexes, for comparison."""
