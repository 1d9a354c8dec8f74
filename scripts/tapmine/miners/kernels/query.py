"""What an exact search is asked for."""

from typing import NamedTuple

FREQUENT, CLOSED, MAXIMAL = range(3)


class Query(NamedTuple):
    target: int
    min_support: int
    min_size: int
    max_size: int
    max_sets: int
