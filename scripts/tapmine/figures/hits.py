"""What the figures of interactions have in common: which rows are hits, and which baits are shown."""

from collections.abc import Mapping, Sequence

import pandas as pd

from tapmine.data.names import name_key
from tapmine.errors import InputError, examples

Genes = Mapping[str, str] | None  # everyday names, by protein
_LONGEST = 28  # characters of a label


def label_of(name: str, genes: Genes = None, condition: str = "") -> str:
    texts = filter(None, ((genes or {}).get(name, name), condition))
    return ", ".join(text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…" for text in texts)


def with_hits(interactions: pd.DataFrame, max_fdr: float) -> pd.DataFrame:
    """With `hit`, a `condition` that may be empty, and `baits_seen`: how many baits found the prey."""
    return interactions.assign(
        condition=interactions.get("condition", ""),
        hit=interactions["fdr"] <= max_fdr,
        baits_seen=interactions.groupby("protein")["bait"].transform("nunique"),
    )


def of_baits(table: pd.DataFrame, baits: str | Sequence[str] | None, most: int, genes: Genes) -> pd.DataFrame:
    """The rows of these baits, or else of the best ones that make up `most` pairs of bait and condition."""
    ranked = table["bait"].unique()
    if baits is None:
        widths = table.groupby("bait")["condition"].nunique()[ranked].cumsum()
        return table[table["bait"].isin(ranked[: max(1, (widths <= most).sum())])]
    known = {name_key((genes or {}).get(bait, bait)): bait for bait in ranked}
    known |= {name_key(bait): bait for bait in ranked}
    baits = [baits] if isinstance(baits, str) else baits
    if unknown := [bait for bait in baits if name_key(bait) not in known]:
        raise InputError(f"No bait with preys is named {examples(unknown)}. There are: {examples(ranked)}.")
    return table[table["bait"].isin([known[name_key(bait)] for bait in baits])]


def has_enrichment(table: pd.DataFrame) -> bool:
    return "log2_enrichment" in table and bool(table["log2_enrichment"].notna().any())
