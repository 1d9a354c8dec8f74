"""The itemset miners. The command, the config and the sweeps all follow from this table."""

from collections.abc import Callable
from typing import Any, NamedTuple

import tapmine


class Method(NamedTuple):
    function_name: str
    label: str
    takes_matrix: bool = False  # it mines D̂, not the purifications as they are

    @property
    def function(self) -> Callable[..., Any]:
        return getattr(tapmine, self.function_name)


METHODS = {
    "frequent": Method("frequent_itemsets", "Frequent sets"),
    "closed": Method("closed_itemsets", "Closed sets"),
    "maximal": Method("maximal_itemsets", "Exact maximal sets"),
    "merged": Method("merged_itemsets", "Merged maximal sets"),
    "fault-tolerant": Method("fault_tolerant_itemsets", "Fault-tolerant sets"),
    "error-tolerant": Method("error_tolerant_itemsets", "Error-tolerant sets"),
    "probabilistic": Method("probabilistic_itemsets", "Probabilistic sets", takes_matrix=True),
    "clustering": Method("cluster_purifications", "Clustered purifications (a stand-in for Krause et al.)"),
    "socio-affinity": Method("socio_affinity_clusters", "Socio-affinity + MCL"),
}


def method_label(method: str) -> str:
    """Published sets go by their own label."""
    return METHODS[method].label if method in METHODS else {"predict": "tapmine predict"}.get(method, method)
