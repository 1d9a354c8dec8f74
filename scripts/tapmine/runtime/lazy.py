"""pandas, imported when it is first used. Files of lists are read, mined and written without it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["is_frame", "pd"]


def is_frame(value: object) -> bool:
    """Whether this is a DataFrame, known without importing pandas."""
    return hasattr(value, "to_csv") and hasattr(value, "columns")


class _OnFirstUse:
    def __getattr__(self, name: str) -> Any:
        return getattr(import_module("pandas"), name)


if TYPE_CHECKING:
    import pandas as pd
else:
    pd = _OnFirstUse()
