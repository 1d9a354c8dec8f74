"""The members of sets as text, joined by `;`."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from tapmine.data.kernels.joining import join_lines, texts_of
from tapmine.runtime.arrays import Array


class Joiner:
    def __init__(self, names: Sequence[str], marks: Array | None = None, errors: str = "strict") -> None:
        """`marks` are QUOTED and GUARDED, by name. `errors` is as for `str.encode`."""
        self._names = texts_of([f"{name};".encode(errors=errors) for name in names])
        self._marks = np.array(marks if marks is not None and marks.any() else [], np.uint8)

    def lines(self, offsets: Array, members: Array, runs: Array, tails: Sequence[str]) -> memoryview:
        """As UTF-8. The sets between two of `runs` share a tail, which ends their lines."""
        sets = np.ascontiguousarray(offsets, np.int64), np.ascontiguousarray(members, np.int32)
        arguments = *sets, self._names, self._marks, runs, texts_of([tail.encode() for tail in tails])
        target = np.empty(join_lines(*arguments, np.empty(0, np.uint8)), np.uint8)
        return target[: join_lines(*arguments, target)].data


def joined(names: Sequence[str], offsets: Array, members: Array) -> list[str]:
    """One text for each set."""
    used = "".join(names) + ";"
    end = next(character for character in map(chr, count()) if character not in used)
    lines = Joiner(names, errors="surrogatepass").lines(
        offsets, members, np.array([0, len(offsets) - 1]), [end]
    )
    texts = str(lines, errors="surrogatepass").split(end)
    del texts[-1]
    return texts
