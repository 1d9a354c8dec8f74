"""Scores over pairs of proteins."""

from typing import Any

from tapmine.data.itemsets import Itemsets


def ratio(part: float, total: float) -> float:
    return float(part / total) if total else 0.0


def _together(sets: Any) -> Any:
    """Proteins × proteins, sparse: true where one set holds both."""
    sets = sets.astype(bool)
    return sets.T.tocsr() @ sets


def _pair_count(together: Any) -> int:
    return int(together.count_nonzero() - together.diagonal().sum()) // 2


def pair_scores(sets: Itemsets, reference: Itemsets) -> dict[str, float]:
    """Both are over the universe. Only proteins that the reference knows are judged."""
    known = reference.matrix()
    judged = known.sum(axis=0).nonzero()[0]
    true, predicted = _together(known[:, judged]), _together(sets.matrix()[:, judged])
    hits, predicted_pairs, reference_pairs = map(_pair_count, (true.multiply(predicted), predicted, true))
    return {
        "true_positives": hits,
        "predicted_pairs": predicted_pairs,
        "reference_pairs": reference_pairs,
        "pair_sensitivity": ratio(hits, reference_pairs),
        "pair_precision": ratio(hits, predicted_pairs),
        "pair_f1": ratio(2 * hits, predicted_pairs + reference_pairs),
    }
