"""Cuts lines of text into pieces, and numbers the distinct ones through a hash table."""

from typing import NamedTuple

import numpy as np

from tapmine.runtime.arrays import Array
from tapmine.runtime.jit import kernel, step
from tapmine.runtime.primitives import ZERO, as_int, raw, scramble

_NEWLINE, _SPACE = b"\n "
_BASE = np.uint64(257)
_EXACT = 7  # so many bytes are told apart by their digest alone


class Vocabulary(NamedTuple):
    slots: Array  # a piece's code plus one, or 0
    digests: Array
    offsets: Array
    octets: Array  # the pieces, each with a line end


@step
def _is_same(octets: Array, start: int, length: int, known: Vocabulary, code: int) -> bool:
    first = raw(known.offsets)[code]
    if raw(known.offsets)[code + 1] - first - 1 != length:
        return False
    differences = 0
    for position in range(length if length > _EXACT else 0):
        differences |= raw(octets)[start + position] ^ raw(known.octets)[first + position]
    return differences == 0


@step
def _slot_of(octets: Array, start: int, length: int, known: Vocabulary, digest: np.uint64) -> int:
    """The piece's slot, or the free one where it belongs."""
    slot = as_int(scramble(digest)) & (len(known.slots) - 1)
    while raw(known.slots)[slot]:
        code = raw(known.slots)[slot] - 1
        if raw(known.digests)[code] == digest and _is_same(octets, start, length, known, code):
            break
        slot = (slot + 1) & (len(known.slots) - 1)
    return slot


@step
def _add(octets: Array, start: int, length: int, known: Vocabulary, code: int) -> None:
    first = known.offsets[code]
    for position in range(length):
        known.octets[first + position] = octets[start + position]
    known.octets[first + length] = _NEWLINE
    known.offsets[code + 1] = first + length + 1


@kernel
def _cut(octets: Array, delimiter: int, known: Vocabulary, line_offsets: Array, codes: Array) -> int:
    """Returns the number of distinct pieces, or -1 if the vocabulary has too little room."""
    distinct = pieces = lines = end = as_int(0)
    while end < len(octets):
        start, digest = end, ZERO
        while raw(octets)[end] != delimiter and raw(octets)[end] != _NEWLINE:
            digest = digest * _BASE + np.uint64(raw(octets)[end])
            end += 1
        if end > start or delimiter != _SPACE:
            slot = _slot_of(octets, start, end - start, known, digest)
            if not raw(known.slots)[slot]:
                if distinct == len(known.digests):
                    return -1
                known.slots[slot], known.digests[distinct] = distinct + 1, digest
                _add(octets, start, end - start, known, distinct)
                distinct += 1
            raw(codes)[pieces] = raw(known.slots)[slot] - 1
            pieces += 1
        if raw(octets)[end] == _NEWLINE:
            lines += 1
            line_offsets[lines] = pieces
        end += 1
    return distinct


def cut(lines: list[str], delimiter: str) -> tuple[Array, Array, list[str]]:
    """Where each line's pieces start, their codes, and the text of each code. A run of spaces is one delimiter."""
    octets = np.frombuffer("\n".join([*lines, ""]).encode(errors="surrogatepass"), np.uint8)
    offsets = np.zeros(len(lines) + 1, np.int64)
    codes = np.empty(np.count_nonzero(octets == ord(delimiter)) + len(lines), np.int32)
    room, distinct = 1 << 13, -1
    while distinct < 0:
        room *= 8
        known = Vocabulary(
            np.zeros(4 * room, np.int32),
            np.empty(room, np.uint64),
            np.zeros(room + 1, np.int64),
            np.empty_like(octets),
        )
        distinct = _cut(octets, ord(delimiter), known, offsets, codes)
    texts = str(known.octets[: known.offsets[distinct]].data, errors="surrogatepass").split("\n")
    return offsets, codes[: offsets[-1]], texts[:-1]
