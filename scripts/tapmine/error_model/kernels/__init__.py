"""Compiled loops. They know only arrays."""
