"""The recommended predictor. docs/model.md explains it."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from tapmine.data.itemsets import Itemsets
from tapmine.data.purifications import Data, Purifications, as_purifications
from tapmine.errors import LimitError
from tapmine.prediction.affinity import affinity_graph
from tapmine.prediction.attachments import attach
from tapmine.prediction.constants import Constants
from tapmine.prediction.cores import affinity_level, propose, select
from tapmine.prediction.kernels.ties import Graph
from tapmine.prediction.significance import false_discovery_rates
from tapmine.prediction.trials import Trials, trials_of
from tapmine.runtime.arrays import Array
from tapmine.runtime.progress import progress
from tapmine.runtime.threads import thread_count
from tapmine.settings import checked

MAX_PAIRS = 10_000_000_000  # of preys within a bait's runs, summed over the baits
MAX_PROTEINS = 200_000
MAX_FDR = 0.5


@checked
def predict_complexes(data: Data, *, max_fdr: float = MAX_FDR, threads: int | None = None) -> Itemsets:
    """Ranked complexes, which may overlap. Each has a score, an FDR, its support and its members' confidence."""
    data = as_purifications(data)
    complexes = find_complexes(data, Constants(), max_fdr, threads)
    support, baits = _support(complexes, data)
    columns = {name: np.round(complexes.columns[name], 4) for name in ("score", "fdr")}
    return replace(
        complexes, columns=columns | {"support": support, "baits": baits}, ranked_by="score"
    ).sorted()


def find_complexes(
    data: Purifications, constants: Constants, max_fdr: float = MAX_FDR, threads: int | None = None
) -> Itemsets:
    if data.is_bait.all():
        nothing = np.empty(0)
        columns, beside = {"score": nothing, "fdr": nothing}, {"confidence": nothing}
        return replace(Itemsets.empty(data.proteins), columns=columns, member_columns=beside)
    if len(data.proteins) > MAX_PROTEINS:
        raise LimitError(
            f"predict is limited to {MAX_PROTEINS:,} proteins. Are these peptides, not proteins?"
        )
    trials = trials_of(data)
    if (pairs := (np.diff(trials.offsets) ** 2).sum() // 2) > MAX_PAIRS:
        raise LimitError(
            f"predict is limited to {MAX_PAIRS:,} pairs of preys. Set min_count or max_frequency."
        )
    # A small screen has few decoys in each shuffle, and needs more shuffles.
    shuffles = int(np.clip(150_000 // max(len(trials.preys), pairs // 1000, 1), 3, 19))

    pool = ThreadPoolExecutor(thread_count(threads))
    try:
        with progress("predicting", shuffles + 1, "screen") as bar:
            real = pool.submit(_search, trials, constants)
            others = pool.map(lambda seed: _search(trials.shuffled(seed), constants)[1], range(shuffles))
            graph, candidates = real.result()
            bar.update()
            level, decoys = affinity_level(candidates), []
            for shuffled in others:
                decoys.append(select(shuffled, level, constants))
                bar.update()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # so that Ctrl-C need not wait for a kernel
    cores = select(candidates, level, constants)
    rates = false_discovery_rates(cores, decoys)
    cores = replace(cores, columns={**cores.columns, "fdr": rates}).take(rates <= max_fdr)
    complexes = attach(graph, cores, constants)
    return replace(
        complexes, proteins=data.proteins, members=trials.codes[complexes.members].astype(np.int32)
    )


def _search(trials: Trials, constants: Constants) -> tuple[Graph, Itemsets]:
    graph = affinity_graph(trials, constants)
    return graph, propose(graph, trials.twins, constants)


def _support(complexes: Itemsets, data: Purifications) -> tuple[Array, Array]:
    """The runs in which a member finds another, or that hold most members; and their distinct baits."""
    members = complexes.matrix()
    held, own = members @ data.matrix().T, members @ data.bait_matrix().T
    most = held.copy()
    most.data = 2 * held.data > np.repeat(complexes.sizes, np.diff(held.indptr))
    supporting = (most + (held.multiply(own) >= 2)).astype(np.int32)
    supporting.eliminate_zeros()
    return supporting.sum(axis=1), (supporting @ data.bait_matrix() > 0).sum(axis=1)
