"""The datasets of Borgelt et al., derived from the public originals."""

import contextlib
import warnings
from pathlib import Path

import numpy as np
import py7zr
import rdata
from py7zr.io import Py7zBytesIO, WriterFactory

from tapmine.data.purifications import Purifications
from tapmine.formats.reading import read_purifications
from tapmine.formats.screens.expression import from_expression
from tapmine.runtime.arrays import Array


def _from_values(values: Array) -> Purifications:
    return from_expression(values, *([str(index) for index in range(size)] for size in values.shape))  # type: ignore[arg-type]


def nci60(original: Path) -> Purifications:
    """One transaction for each cell line."""
    with warnings.catch_warnings(action="ignore"):  # about the file's unstated text encoding
        return _from_values(np.asarray(rdata.read_rda(original)["NCI60"]["data"]))


class _Enough(Exception):
    pass


class _FirstLines(Py7zBytesIO, WriterFactory):
    """Stops the unpacking, which would give 532 MB, once it has enough lines."""

    def __init__(self, count: int) -> None:
        super().__init__("", 0)
        self.count, self.content = count, bytearray()

    def create(self, filename: str) -> _FirstLines:
        return self

    def write(self, s: bytes | bytearray) -> int:
        self.content += s
        if self.content.count(b"\n") >= self.count:
            raise _Enough
        return len(s)


def thrombin(original: Path, records: int = 64) -> Purifications:
    """The first records, without their class."""
    head = _FirstLines(records)
    with py7zr.SevenZipFile(original) as archive, contextlib.suppress(_Enough):
        archive.extractall(factory=head)
    lines = head.content.split(b"\n", records)[:records]
    return Purifications.from_lists(
        (np.flatnonzero(np.frombuffer(line, np.uint8)[2::2] == ord("1")) for line in lines), baits=False
    )


def webview(original: Path) -> Purifications:
    """Transposed: one transaction for each page, holding its visits."""
    pages = read_purifications(original, "fimi").matrix().tocsc()
    return Purifications.from_lists(np.split(pages.indices, pages.indptr[1:-1]), baits=False)


def yeast(copy: Path) -> Purifications:
    """The user's copy of the compendium, with a row for each gene."""
    return read_purifications(copy, "expression", transactions="columns")


def simulated_yeast(conditions: int = 300, genes: int = 6316, seed: int = 0) -> Purifications:
    """A stand-in with the shape of the yeast compendium: noise, and modules of genes that respond together."""
    random = np.random.default_rng(seed)
    values = random.normal(size=(conditions, genes)) * random.lognormal(-2.6, 0.3, genes)
    for _ in range(60):
        responding = random.choice(conditions, random.integers(3, 20), replace=False)
        module = random.choice(genes, random.integers(10, 200), replace=False)
        values[np.ix_(responding, module)] += np.outer(
            random.normal(0, 0.35, len(responding)), random.normal(0, 1, len(module))
        )
    return _from_values(values)
