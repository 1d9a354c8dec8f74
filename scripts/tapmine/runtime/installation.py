"""Where the bundled files are, and digests of the source, by which stale results are noticed."""

import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the workflow inside the package. In a checkout it is the top level.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent.parent

# Lazy imports count too. The linter bans relative ones.
_IMPORT = re.compile(
    r"^(?: *|lazy )(?:from (tapmine\S*) import (\([^)]*|.*)|import (tapmine\S*))", re.MULTILINE
)
_RESOURCE = re.compile(r'"(resources/[\w./-]+)"')


def _file_of(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def _needs(module: str) -> tuple[list[str], list[Path]]:
    """The modules that this one imports, and the files that it consists of or reads."""
    file = _file_of(module)
    if module == "tapmine":  # its names lead anywhere
        return [], [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("templates/*"), *BUNDLE.glob("resources/*")]
    if not file.is_file():
        return [], []
    text = file.read_text("utf-8")
    modules = [module.rpartition(".")[0]] if module.count(".") > 1 else []
    for source, names, whole in _IMPORT.findall(text):
        modules += [source or whole, *(f"{source}.{name}" for name in re.findall(r"\w+", names))]
    resources = [BUNDLE / name for name in _RESOURCE.findall(text)]
    return modules, [file, *file.parent.glob("templates/*"), *resources]


def source_files(*modules: str) -> set[Path]:
    """These modules and all that they import, however indirectly, with their templates and resources."""
    found = list(modules)
    for module in found:
        found += set(_needs(module)[0]).difference(found)
    return {file for module in found for file in _needs(module)[1] if file.is_file()}


@cache
def source_digest(*modules: str) -> str:
    """Changes whenever one of the modules' `source_files` does, and not with where they are installed."""
    digests = sorted(hashlib.sha256(file.read_bytes()).digest() for file in source_files(*modules))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]
