"""The chapter's two formulas."""

import math

import pandas as pd


def log10_chance(rows: int, columns: int, density: float, support: float, error: float, size: int) -> float:
    """The chance of an error-tolerant set in a random table (section 4.2.2). Strictly, an expected count."""
    supporting = support * rows
    choices = _log_binomial(rows, supporting) + _log_binomial(columns, size)
    cells = supporting * size * ((1 - error) * math.log(density) + error * math.log(1 - density))
    return (choices + cells) / math.log(10)


def _log_binomial(total: float, chosen: float) -> float:
    return math.lgamma(total + 1) - math.lgamma(chosen + 1) - math.lgamma(total - chosen + 1)


def chance_table(
    errors: list[float], largest_size: int, rows: int, columns: int, density: float, support: float
) -> pd.DataFrame:
    shared = {"rows": rows, "columns": columns, "density": density, "support": support}
    return pd.DataFrame(
        {
            **shared,
            "error": error,
            "size": size,
            "log10_chance": log10_chance(rows, columns, density, support, error, size),
        }
        for error in errors
        for size in range(1, min(largest_size, columns) + 1)
    )


def square_bound(size: int, noise: float) -> float:
    """Proposition 1's bound on the side of the largest all-ones square that noise leaves in a block."""
    base = 1 / (1 - noise)
    return 2 * math.log(size, base) - 2 * math.log(math.log(size, base), base) if size > 1 else math.nan
