"""Figures for a paper. Each is drawn from one table, which is saved beside it."""
