"""One self-contained HTML page on a screen and its complexes."""
