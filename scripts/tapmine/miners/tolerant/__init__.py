"""Fault-tolerant and error-tolerant sets."""
