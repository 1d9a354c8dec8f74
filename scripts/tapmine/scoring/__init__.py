"""Compares predicted sets with a reference."""
