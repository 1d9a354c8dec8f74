"""Speaks of DataFrames without loading pandas. Files of lists are read, mined and written without it."""

lazy import pandas as pd

# For a field of a dataclass or a NamedTuple, whose annotation is evaluated with its class.
type Frame = pd.DataFrame


def is_frame(value: object) -> bool:
    return hasattr(value, "to_csv") and hasattr(value, "columns")
