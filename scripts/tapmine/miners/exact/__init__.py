"""Frequent, closed, maximal and merged sets."""
