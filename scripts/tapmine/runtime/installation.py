"""Where the bundled files are, and digests of the source, by which stale results are noticed."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the workflow inside the package. In a checkout it is the top level.
BUNDLE = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parent.parent

_IMPORT = re.compile(r"^from (tapmine\.\S+) import (\([^)]*|.*)", re.MULTILINE)


def _digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in sorted(files))).hexdigest()[:16]


def package_digest() -> str:
    """Changes whenever any source file or template of the package does."""
    return _digest(file for file in PACKAGE.rglob("*") if file.suffix in {".py", ".html", ".css", ".js"})


def module_digest(module: str) -> str:
    """Changes whenever the module does, or one that it imports, however indirectly."""
    files: set[Path] = set()
    pending = [module]
    while pending:
        file = PACKAGE.parent.joinpath(*pending.pop().split(".")).with_suffix(".py")
        if file not in files and file.is_file():
            files.add(file)
            for source, names in _IMPORT.findall(file.read_text("utf-8")):
                pending += [source, *(f"{source}.{name}" for name in re.findall(r"\w+", names))]
    return _digest(files)
