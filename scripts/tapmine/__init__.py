"""Find protein complexes in affinity-purification data.

Each public name is imported on first use, so the command starts quickly.
"""

from typing import TYPE_CHECKING

from tapmine.methods import METHODS
lazy from tapmine.baselines.clustering import cluster_purifications
lazy from tapmine.baselines.socio_affinity import socio_affinity_clusters
lazy from tapmine.data.complexes import Complexes
lazy from tapmine.data.itemsets import Itemsets
lazy from tapmine.data.pairs import ScoredPairs
lazy from tapmine.data.purifications import Purifications
lazy from tapmine.error_model.fitted import ErrorModel, fit_error_model
lazy from tapmine.error_model.interactions import score_interactions
lazy from tapmine.error_model.matrix import ProbabilityMatrix, probability_matrix
lazy from tapmine.errors import InputError, LimitError
lazy from tapmine.formats.reading import read_purifications
lazy from tapmine.formats.references import read_sets
lazy from tapmine.formats.writing import write_sets
lazy from tapmine.miners.exact.itemsets import closed_itemsets, frequent_itemsets, maximal_itemsets
lazy from tapmine.miners.exact.merged import merged_itemsets
lazy from tapmine.miners.probabilistic.itemsets import probabilistic_itemsets
lazy from tapmine.miners.tolerant.error_tolerant import error_tolerant_itemsets
lazy from tapmine.miners.tolerant.fault_tolerant import fault_tolerant_itemsets
lazy from tapmine.prediction.complexes import predict_complexes, score_pairs
lazy from tapmine.scoring.scores import score
lazy from tapmine.simulation.screen import simulate_screen

__all__ = [
    "Complexes",
    "ErrorModel",
    "InputError",
    "Itemsets",
    "LimitError",
    "ProbabilityMatrix",
    "Purifications",
    "ScoredPairs",
    "closed_itemsets",
    "cluster_purifications",
    "error_tolerant_itemsets",
    "fault_tolerant_itemsets",
    "fit_error_model",
    "frequent_itemsets",
    "maximal_itemsets",
    "merged_itemsets",
    "predict_complexes",
    "probabilistic_itemsets",
    "probability_matrix",
    "read_purifications",
    "read_sets",
    "score",
    "score_interactions",
    "score_pairs",
    "simulate_screen",
    "socio_affinity_clusters",
    "write_sets",
]

# A method's line in the table makes it public, even before it is listed above for type checkers.
_methods = {method.name: method for method in METHODS.values()}
__all__.extend(sorted(_methods.keys() - __all__))


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or a misspelt name would pass the type check

    def __getattr__(name):
        if name not in _methods:
            raise AttributeError(f"module 'tapmine' has no attribute '{name}'")
        return _methods[name].function
