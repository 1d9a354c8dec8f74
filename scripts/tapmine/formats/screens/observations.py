"""From a table of observations to purifications: the last step of every format that has columns.

The table has the column `protein`; `purification`, `bait` or both; and maybe `control`, MEASURES and LABELS.
A row with a blank protein stands for its run alone.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np
lazy import pandas as pd

from tapmine.data.names import code_names, plain_text
from tapmine.data.purifications import LABELS, MEASURES, QUANTITIES, Purifications
from tapmine.errors import counted, examples
from tapmine.formats.screens.quantities import is_seen
from tapmine.formats.tags import is_tagged
from tapmine.runtime.arrays import Array

_NO_GENE = ("", "-", "null", "none", "na", "nan", "n/a", "#n/a")
_OF_RUNS = ("purification", "bait", *LABELS, "control")  # rows that agree in all of these are one run


def gene_or_accession(genes: pd.Series, accessions: pd.Series) -> pd.Series:
    """The accession stands in for a missing gene, and where it is tagged as a contaminant or a decoy."""
    missing = where(genes, lambda gene: gene.strip("; ").casefold() in _NO_GENE)
    return genes.astype(object).mask(missing | where(accessions, is_tagged), accessions.astype(object))


def where(texts: pd.Series, test: Callable[[str], object]) -> Array:
    """Which texts pass. Each distinct one is tested once."""
    codes, distinct = pd.factorize(texts)
    return np.array([bool(test(text)) for text in distinct.tolist()], bool)[codes]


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
    is_named = (frame["protein"] != "").to_numpy()
    absent = is_named & _is_absent(measures, pd.factorize(runs["screen"])[0][owners])
    measures |= {
        name: np.where(is_seen(measures[name]), measures[name], np.nan)
        for name in measures.keys() & QUANTITIES
    }
    cells = pd.DataFrame({"owner": owners, "protein": frame["protein"].array, **measures})[is_named & ~absent]

    is_control = runs["control"] != ""
    data = _assemble(runs[~is_control], cells)
    controls = _assemble(runs[is_control].assign(bait=""), cells) if is_control.any() else None
    notes = list(notes)
    if absent.any():
        notes.append(
            f"{counted(absent.sum(), 'quantity is', 'quantities are')} zero or empty, which means absent."
        )
    return replace(data, controls=controls, notes=(*notes, *data.notes))


def _assemble(runs: pd.DataFrame, cells: pd.DataFrame) -> Purifications:
    """These runs with their cells, whose `owner` is an index of `runs`."""
    owners = runs.index.get_indexer(cells["owner"])
    cells, owners = cells[owners >= 0], owners[owners >= 0]
    members, preys = pd.factorize(cells["protein"])
    uses = [*np.bincount(members).tolist(), *[1] * len(runs)]
    proteins, codes, notes = code_names([*preys.tolist(), *runs["bait"]], uses)
    prey_codes, baits = codes[: len(preys)], codes[len(preys) :]
    if len(unseen := proteins[np.setdiff1d(baits[baits >= 0], prey_codes)]):
        notes.append(
            f"{counted(len(unseen), 'bait never appears', 'baits never appear')} as a prey: {examples(unseen)}. "
            "Such a name may be a label, not a gene."
        )
    return Purifications.from_cells(
        proteins,
        runs["name"].to_numpy(object),
        baits,
        owners,
        prey_codes[members],
        {name: cells[name].to_numpy() for name in MEASURES if name in cells},
        {name: runs[name].to_numpy(object) for name in LABELS},
    ).noting(*notes)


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
