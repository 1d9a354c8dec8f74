"""What a search is asked for."""

import math
from typing import NamedTuple

from tapmine.runtime.jit import step

FREQUENT, CLOSED, MAXIMAL = range(3)


class Query(NamedTuple):
    target: int
    min_support: int
    min_size: int
    max_size: int
    max_sets: int


@step
def has_too_many_subsets(query: Query, free: int, size: int) -> bool:
    """Whether a set with so many items that it can take or leave has more supersets than the limit."""
    chosen = min(max(free // 2, query.min_size - size), query.max_size - size)
    if not 0 < chosen < free:
        return False
    log_choices = math.lgamma(free + 1.0) - math.lgamma(chosen + 1.0) - math.lgamma(free - chosen + 1.0)
    return log_choices > math.log(query.max_sets + 1.0)
