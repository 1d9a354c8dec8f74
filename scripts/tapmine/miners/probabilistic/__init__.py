"""The sets of highest expectation under D̂."""
