"""Find protein complexes in affinity-purification data.

The public names are those of `__init__.pyi` and the methods' functions. Each is imported on first use,
so the command starts quickly.
"""

import lazy_loader

from tapmine.methods import METHODS as _METHODS

_listed, _, __all__ = lazy_loader.attach_stub(__name__, __file__)
_methods = {method.name: method for method in _METHODS.values()}
__all__ = sorted({*__all__, *_methods})


def __getattr__(name: str) -> object:
    return _methods[name].function if name in _methods else _listed(name)


def __dir__() -> list[str]:
    return __all__
