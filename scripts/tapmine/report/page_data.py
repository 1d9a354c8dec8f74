"""The data that the page's scripts draw from. Proteins and runs go by position, and ragged lists by offsets."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tapmine.data.complexes import Complexes
from tapmine.data.names import codes_by_key, name_key
from tapmine.data.pairs import ScoredPairs
from tapmine.data.purifications import QUANTITIES, Purifications
from tapmine.error_model.amounts import logarithm_base
from tapmine.error_model.fitted import ErrorModel
from tapmine.error_model.interactions import shown_amounts
from tapmine.formats.aliases import Aliases
from tapmine.runtime.arrays import Array, offsets_of, owners_of
from tapmine.runtime.rates import HIT_FDR

_PARTNERS = 3  # kept for each protein that is in no complex
_LEAST_PARTNER = 0.05


def page_data(
    model: ErrorModel, complexes: Complexes, interactions: ScoredPairs, checks: pd.DataFrame, aliases: Aliases
) -> dict[str, Any]:
    data = model.data
    codes = codes_by_key(data.proteins)
    return {
        "hitFdr": HIT_FDR,
        "names": data.proteins.tolist(),
        "genes": [aliases.genes.get(name, "") for name in data.proteins],
        "aliases": {codes[name_key(name)]: others for name, others in aliases.others.items()},
        "stickiness": _listed(model.stickiness.round(3)),
        "runs": _runs(data, checks, codes),
        "interactions": _interactions(data, interactions),
        "complexes": _complexes(complexes, codes),
        "partners": _partners(complexes, codes),
    }


def _listed(values: Array) -> list[Any]:
    """As short as JSON allows, which has no NaN."""
    listed = values.astype(object)
    is_whole = (values == np.floor(values)) & (np.abs(values) < 2**53)
    listed[is_whole] = values[is_whole].astype(np.int64)
    listed[~np.isfinite(values)] = None
    return listed.tolist()


def _recoded(names: Array, codes: dict[str, int]) -> Array:
    return np.array([codes.get(name_key(name), -1) for name in names], int)


def _runs(data: Purifications, checks: pd.DataFrame, codes: dict[str, int]) -> dict[str, Any]:
    """The purifications and then the controls, without the proteins that only controls hold."""
    controls = data.controls or Purifications.from_lists([])
    owners = np.append(owners_of(data.offsets), len(data) + owners_of(controls.offsets)).astype(int)
    members = np.append(data.members, _recoded(controls.proteins, codes)[controls.members])
    cells = np.lexsort((members, owners))
    cells = cells[members[cells] >= 0]
    amounts = np.append(shown_amounts(data), shown_amounts(controls))[cells]
    quantity = next((name for name in QUANTITIES if name in data.measures), None)
    flags = {
        name: np.flatnonzero(checks[name]).tolist()
        for name in ("lacks_bait", "failed", "crowded", "disagrees")
    }
    return {
        "names": checks["run"].tolist(),
        "purifications": len(data),
        "baits": data.baits.tolist(),
        "groups": data.groups.tolist(),
        "conditions": [*data.label("condition"), *controls.label("condition")],
        "offsets": offsets_of(np.bincount(owners[cells], minlength=len(checks))).tolist(),
        "members": members[cells].tolist(),
        "quantity": quantity,
        "areLogarithms": quantity == "intensity" and bool(logarithm_base(amounts)),
        "amounts": _listed(amounts) if quantity else None,
        "sizes": checks["proteins"].tolist(),
        "agreement": _listed(checks["agreement"].to_numpy()),
        "resembles": checks["resembles"].tolist(),
        "flags": flags,
    }


def _interactions(data: Purifications, interactions: ScoredPairs) -> dict[str, Any]:
    """By the runs' `groups`, and within each the best first."""
    group_of = dict(
        zip(zip(data.baits.tolist(), data.label("condition"), strict=True), data.groups, strict=True)
    )
    columns = interactions.columns
    conditions = columns.get("condition", [""] * len(interactions))
    groups = np.array(
        [group_of[key] for key in zip(interactions.first.tolist(), conditions, strict=True)], int
    )
    order = np.argsort(groups, kind="stable")
    has_enrichment = not np.isnan(columns.get("log2_enrichment", np.nan)).all()
    return {
        "offsets": offsets_of(np.bincount(groups, minlength=data.groups.max(initial=-1) + 1)).tolist(),
        "preys": interactions.second[order].tolist(),
        "score": _listed(columns["score"][order].round(2)),
        "probability": _listed(columns["probability"][order].round(3)),
        "fdr": _listed(columns["fdr"][order]),
        "enrichment": _listed(columns["log2_enrichment"][order].round(2)) if has_enrichment else None,
    }


def _complexes(complexes: Complexes, codes: dict[str, int]) -> list[dict[str, Any]]:
    """Each with its members, the surest first."""
    members, chances = (
        _recoded(complexes.proteins, codes)[complexes.members],
        complexes.member_columns["confidence"],
    )
    rows = []
    for row, (start, end) in zip(
        complexes.to_frame().to_dict("records"), pairwise(complexes.offsets), strict=True
    ):
        cells = start + np.argsort(-chances[start:end], kind="stable")
        shown = {
            name: row[name] for name in ("fdr", "probability", "support", "baits", "condition") if name in row
        }
        shown |= {"members": members[cells].tolist(), "chances": _listed(chances[cells].round(2))}
        if row.get("match"):
            shown["match"] = {
                "name": row["match"],
                "reference": row["reference"],
                "overlap": row["overlap"],
            } | {
                kind: [codes[name_key(name)] for name in row[f"{kind}_members"].split(";") if name]
                for kind in ("new", "missing")
            }
        rows.append(shown)
    return rows


def _partners(complexes: Complexes, codes: dict[str, int]) -> dict[int, list[Any]]:
    """For each protein in no complex: its likeliest partners, each with the pair's probability."""
    if (pairs := complexes.pairs) is None:
        return {}
    recoded, likely = _recoded(pairs.proteins, codes), pairs.columns["probability"] >= _LEAST_PARTNER
    ends = np.column_stack([recoded[pairs.first[likely]], recoded[pairs.second[likely]]])
    chances = np.repeat(pairs.columns["probability"][likely].astype(float), 2).round(2)
    table = pd.DataFrame({"protein": ends.ravel(), "partner": ends[:, ::-1].ravel(), "chance": chances})
    table = table[~table["protein"].isin(_recoded(complexes.proteins, codes)[complexes.members])]
    table = table.sort_values("chance", ascending=False, kind="stable").drop_duplicates(
        ["protein", "partner"]
    )
    partners: dict[int, list[Any]] = {}
    for protein, *partner in table.groupby("protein").head(_PARTNERS).itertuples(index=False):
        partners.setdefault(protein, []).append(partner)
    return partners
