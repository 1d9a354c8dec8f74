"""All conditions' findings as one ranked list of complexes, and one of pairs."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tapmine.data.complexes import Complexes
from tapmine.data.pairs import ScoredPairs
from tapmine.prediction.probabilities import Findings
from tapmine.runtime.arrays import Array, offsets_of, significant
from tapmine.runtime.rates import false_discovery_rates


def ranked_complexes(proteins: Array, found: Mapping[str, Findings]) -> Complexes:
    """The score is -log10 of the doubt. Among equal probabilities, more evidence leaves less of it."""
    parts = found.values()
    probability = _joined([part.probability for part in parts]).round(3)
    doubt = 1 - probability + 0.001 / (2 + _joined([part.evidence for part in parts]).round(6))
    columns = {"score": significant(-np.log10(doubt), 8), "fdr": doubt, "probability": probability}
    complexes = Complexes(
        proteins,
        offsets_of(_joined([np.diff(part.members.indptr) for part in parts], int)),
        _joined([part.codes[part.members.indices] for part in parts], int).astype(np.int32),
        _conditions(found, [len(part.probability) for part in parts]) | columns,
        "score",
        {"confidence": _joined([part.members.data for part in parts]).round(2)},
    ).sorted(1)
    rates = false_discovery_rates(complexes.columns["score"], complexes.columns["probability"])
    return replace(complexes, columns={**complexes.columns, "fdr": rates.round(4)})


def ranked_pairs(proteins: Array, found: Mapping[str, Findings]) -> ScoredPairs:
    """The score is the probability, plus up to 0.02 for the evidence that ranks pairs where it is 0 or 1."""
    parts = found.values()
    first, second = np.sort(
        [_joined([part.codes[part.pairs.coords[side]] for part in parts], int) for side in (0, 1)], axis=0
    )
    probability = _joined([part.pairs.data for part in parts])
    score = significant(probability + 0.01 * _joined([part.pair_evidence for part in parts]), 6)
    columns = _conditions(found, [part.pairs.nnz for part in parts]) | {
        "score": score,
        "probability": probability.round(4),
    }
    order = np.lexsort((second, first, -score))
    return ScoredPairs(
        proteins, first[order], second[order], {name: values[order] for name, values in columns.items()}
    )


def _conditions(found: Mapping[str, Findings], counts: list[int]) -> dict[str, Array]:
    return {"condition": np.repeat(np.array(list(found), object), counts)} if any(found) else {}


def _joined(parts: list[Array], kind: type = float) -> Array:
    return np.concatenate([np.empty(0, kind), *parts])
