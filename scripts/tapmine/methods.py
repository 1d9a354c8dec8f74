"""The methods that give sets. The command, the config, sweeps, figures and Python names follow from this table."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, NamedTuple


class Method(NamedTuple):
    location: str  # `module:function`, below the package; imported on first use
    label: str
    takes_matrix: bool = False  # it mines the values of D̂, and not just its probable cells

    @property
    def function(self) -> Callable[..., Any]:
        return resolve_name(f"{self.module}:{self.name}")

    @property
    def module(self) -> str:
        return f"tapmine.{self.location.partition(':')[0]}"

    @property
    def is_baseline(self) -> bool:
        return self.location.startswith("baselines.")

    @property
    def name(self) -> str:
        """The function is public under this name."""
        return self.location.partition(":")[2]


METHODS = {
    "frequent": Method("miners.exact.itemsets:frequent_itemsets", "Frequent sets"),
    "closed": Method("miners.exact.itemsets:closed_itemsets", "Closed sets"),
    "maximal": Method("miners.exact.itemsets:maximal_itemsets", "Exact maximal sets"),
    "merged": Method("miners.exact.merged:merged_itemsets", "Merged maximal sets"),
    "fault-tolerant": Method("miners.tolerant.fault_tolerant:fault_tolerant_itemsets", "Fault-tolerant sets"),
    "error-tolerant": Method("miners.tolerant.error_tolerant:error_tolerant_itemsets", "Error-tolerant sets"),
    "probabilistic": Method(
        "miners.probabilistic.itemsets:probabilistic_itemsets", "Probabilistic sets", takes_matrix=True
    ),
    "clustering": Method(
        "baselines.clustering:cluster_purifications", "Clustered purifications (a stand-in for Krause et al.)"
    ),
    "socio-affinity": Method("baselines.socio_affinity:socio_affinity_clusters", "Socio-affinity + MCL"),
}


def method_label(method: str) -> str:
    """Published sets go by their own label."""
    return METHODS[method].label if method in METHODS else {"predict": "tapmine predict"}.get(method, method)
