"""D̂: how probable it is that a protein truly belongs to a purification."""
