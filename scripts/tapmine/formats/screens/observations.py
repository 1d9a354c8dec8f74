"""From a table of observations to purifications: the last step of every format that has columns.

The table has the column `protein`; `purification`, `bait` or both; and maybe `control`, MEASURES and LABELS.
A row with a blank protein stands for its run alone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from tapmine.data.names import code_names, plain_text
from tapmine.data.purifications import LABELS, MEASURES, QUANTITIES, Purifications
from tapmine.errors import counted
from tapmine.formats.screens.quantities import is_seen
from tapmine.runtime.arrays import Array

_NO_GENE = ("", "-", "null", "none", "na", "nan", "n/a")
_OF_RUNS = ("purification", "bait", *LABELS, "control")  # rows that agree in all of these are one run


def gene_or_accession(genes: pd.Series, accessions: pd.Series) -> pd.Series:
    missing = genes.map(lambda gene: gene.strip("; ").casefold() in _NO_GENE).astype(bool)
    return genes.astype(object).mask(missing, accessions.astype(object))


def texts_at(texts: Sequence[str] | Array, positions: Array) -> pd.Categorical:
    """`texts[positions]`, without an object for each position."""
    codes, distinct = pd.factorize(np.asarray(texts, object))
    return pd.Categorical.from_codes(codes[positions], pd.Index(distinct, dtype=object))


def melt(quantities: Mapping[str, Array], runs: Sequence[str], proteins: Sequence[str]) -> pd.DataFrame:
    """The observations in matrices of runs × proteins. The first matrix decides what is present."""
    rows, columns = np.nonzero(is_seen(next(iter(quantities.values()))))
    every_run = np.arange(len(runs))  # so that a run that holds nothing still counts
    frame = {
        "purification": texts_at(runs, np.append(every_run, rows)),
        "protein": texts_at([*proteins, ""], np.append(np.full(len(runs), -1), columns)),
    }
    blanks = np.full(len(runs), np.nan)
    return pd.DataFrame(
        frame | {kind: np.append(blanks, each[rows, columns]) for kind, each in quantities.items()}
    )


def from_observations(frame: pd.DataFrame, notes: Sequence[str] = ()) -> Purifications:
    owners, runs = _runs_of(frame)
    measures = {name: frame[name].to_numpy(float) for name in MEASURES if name in frame}
    absent = _is_absent(measures, pd.factorize(runs["screen"])[0][owners])
    for name in measures.keys() & QUANTITIES:
        measures[name] = np.where(is_seen(measures[name]), measures[name], np.nan)
    preys, names = pd.factorize(frame["protein"], use_na_sentinel=False)
    is_prey = (preys != names.get_indexer([""])[0]) & ~absent

    def build(chosen: Array, baits: Array) -> Purifications:
        rows = chosen[owners] & is_prey
        used, members, uses = _used(preys[rows], len(names))
        weights = np.bincount(owners, minlength=len(runs))[chosen]
        proteins, codes, odd = code_names([*names[used], *baits[chosen]], [*uses.tolist(), *weights.tolist()])
        return Purifications.from_cells(
            proteins,
            runs["name"].to_numpy(object)[chosen],
            codes[len(used) :],
            (np.cumsum(chosen) - 1)[owners[rows]],
            codes[members],
            {name: values[rows] for name, values in measures.items()},
            {name: runs[name].to_numpy(object)[chosen] for name in LABELS},
        ).noting(*odd)

    is_control = runs["control"].to_numpy(object) != ""
    data = build(~is_control, runs["bait"].to_numpy(object))
    controls = build(is_control, np.full(len(runs), "", object)) if is_control.any() else None
    notes = list(notes)
    if dropped := np.count_nonzero(absent & (frame["protein"] != "").to_numpy()):
        notes.append(
            f"{counted(dropped, 'quantity is', 'quantities are')} zero or empty, which means absent."
        )
    return replace(data, controls=controls, notes=(*notes, *data.notes))


def _used(codes: Array, size: int) -> tuple[Array, Array, Array]:
    """The codes that occur, each element's position among those, and how often they occur."""
    uses = np.bincount(codes, minlength=size)
    return np.flatnonzero(uses), (np.cumsum(uses > 0) - 1)[codes], uses[uses > 0]


def _is_absent(measures: Mapping[str, Array], screens: Array) -> Array:
    """In each screen, the first of QUANTITIES that it has decides. One that has none only lists what is present."""
    absent = np.zeros(len(screens), bool)
    for name in reversed(QUANTITIES):
        if name in measures:
            has_it = np.bincount(screens, ~np.isnan(measures[name])) > 0
            absent = np.where(has_it[screens], ~is_seen(measures[name]), absent)
    return absent


def _runs_of(frame: pd.DataFrame) -> tuple[Array, pd.DataFrame]:
    """Each row's run, and a table of the runs, each with a name of its own."""
    owners, spelt = np.zeros(len(frame), np.int64), {}
    for role in (role for role in _OF_RUNS if role in frame):
        codes, texts = pd.factorize(frame[role], use_na_sentinel=False)
        if role == "control":
            shown = np.where(np.asarray(texts, bool), "control", "").astype(object)
        else:
            shown = _one_spelling(list(texts), np.bincount(codes), are_proteins=role == "bait")
        spelt[role] = codes, shown
        owners = pd.factorize(owners * len(shown) + pd.factorize(shown)[0][codes])[0]
    firsts = np.flatnonzero(np.diff(np.maximum.accumulate(owners), prepend=-1))
    runs = pd.DataFrame({role: shown[codes[firsts]] for role, (codes, shown) in spelt.items()}, dtype=object)
    runs = runs.reindex(columns=_OF_RUNS, fill_value="").astype(object)

    # A name such as "rep1" may recur under several baits, conditions or screens.
    names = runs["purification"].mask(runs["purification"] == "", runs["bait"])
    for role in _OF_RUNS[1:]:
        if names.duplicated().any():
            tells_apart = (runs[role].groupby(names).transform("nunique") > 1) & (runs[role] != "")
            names = names.mask(tells_apart, runs[role] + ":" + names)
    return owners, runs.assign(name=names)


def _one_spelling(texts: list[str], uses: Array, are_proteins: bool) -> Array:
    """Each text in the commonest of its spellings."""
    if are_proteins:
        proteins, codes, _ = code_names(texts, uses.tolist())
        return np.append(proteins, "")[codes]
    texts = [plain_text(text) for text in texts]
    shown = {texts[index].casefold(): texts[index] for index in np.argsort(-uses, kind="stable")[::-1]}
    return np.array([shown[text.casefold()] for text in texts], object)
