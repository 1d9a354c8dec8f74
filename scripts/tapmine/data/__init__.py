"""The types that the layers hand to each other: a screen, sets, and the names of proteins."""
