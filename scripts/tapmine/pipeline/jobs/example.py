"""Simulates the bundled example."""

from pathlib import Path

from tapmine.formats.writing import write_table
from tapmine.settings import Settings
from tapmine.simulation.screen import simulate_screen


def simulate(purifications: Path, complexes: Path, simulation: Settings) -> None:
    screen = simulate_screen(**simulation)
    write_table(screen.purifications.to_frame(), purifications)
    write_table(screen.complexes, complexes)
