"""pandas, imported when it is first used. Files of lists are read, mined and written without it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["pd"]


class _OnFirstUse:
    def __getattr__(self, name: str) -> Any:
        return getattr(import_module("pandas"), name)


if TYPE_CHECKING:
    import pandas as pd
else:
    pd = _OnFirstUse()
