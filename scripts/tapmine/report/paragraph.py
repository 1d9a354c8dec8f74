"""A paragraph for a paper's methods, with this run's settings and the sources to cite."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tapmine.error_model.fitted import ErrorModel
from tapmine.errors import counted
from tapmine.methods import METHODS, method_label
from tapmine.runtime.rates import HIT_FDR
from tapmine.scoring.complexes import MATCHING_OVERLAP
from tapmine.settings import files_among

_THESIS = "Rungsarityotin, W. Frequent itemsets with errors (chapter 4 of the thesis)"
_BORGELT = (
    "Borgelt, C., Yang, X., Nogales-Cadenas, R., Carmona-Saez, P. and Pascual-Montano, A. 2011. "
    "Finding closed frequent item sets by intersecting transactions"
)
_SOCIO_AFFINITY = (
    "Gavin et al. 2006, Nature 440:631",
    "van Dongen, S. 2000. Graph clustering by flow simulation. PhD thesis, University of Utrecht",
)
_QUANTITIES = {"count": "counts", "intensity": "intensities", None: "presence or absence"}


def methods_paragraph(
    model: ErrorModel, settings: Mapping[str, Any], credits: Mapping[str, str]
) -> list[str]:
    """The paragraph, then a line for each source. `credits` has the citations of public files, by path."""
    sources: list[str] = []

    def cite(*texts: str | None) -> str:
        sources.extend(text for text in dict.fromkeys(texts) if text and text not in sources)
        numbers = sorted({sources.index(text) + 1 for text in texts if text})
        return f" [{', '.join(map(str, numbers))}]" if numbers else ""

    data, reading = model.data, settings.get("reading", {})
    controls = f" and {counted(len(data.controls), 'control run')}" if data.controls else ""
    quantities = dict.fromkeys(_QUANTITIES[trials.quantity] for trials, _ in model.screens)
    evidence = [
        *quantities,
        *(["the confidences given in the input"] if "confidence" in data.measures else []),
    ]
    references = "the control runs and the other baits" if data.controls else "the other baits"
    sentences = [
        f"{counted(len(data), 'purification')} of {counted(len(data.bait_names), 'bait')}{controls}"
        f"{cite(*map(credits.get, settings.get('files', ())))} were analysed with tapmine {version('tapmine')}"
        f"{_in_brackets(reading)}.",
        f"The probability that an observed prey belongs to its bait was estimated from {' and '.join(evidence)}, "
        f"against a background taken from {references}, in an error model that extends Rungsarityotin's{cite(_THESIS)}.",
    ]
    if len(set(data.groups)) < len(data):
        sentences.append("The replicates of a bait in one condition were judged together.")
    sentences += [
        "Complexes, which may overlap, were inferred from these probabilities by Gibbs sampling over partitions of "
        "the proteins, without the use of known complexes.",
        "The false-discovery rate (FDR) of a ranked list was estimated as the mean of one minus the probability.",
        f"Interactions were called at an FDR of {HIT_FDR:.0%}, and complexes at {100 * settings['predict']['max_fdr']:g}%.",
    ]
    if known := settings.get("references"):
        names = " and ".join(f"{label}{cite(credits.get(file))}" for label, file in known.items())
        sentences.append(
            f"A complex was said to match a known one from {names}{_in_brackets(settings.get('scoring', {}))} if they shared at "
            f"least two proteins and the overlap |A ∩ B|² / (|A| |B|) exceeded {MATCHING_OVERLAP:g}, "
            "counting only proteins of the screen."
        )
    if methods := settings.get("methods"):
        others = [
            method_label(name) + "".join(map(_in_brackets, grids)) + cite(*_sources_of(name))
            for name, grids in methods.items()
        ]
        sentences.append(f"These methods were also run: {'; '.join(others)}.")
    return [" ".join(sentences), *(f"[{number}] {text}." for number, text in enumerate(sources, 1))]


def _sources_of(method: str) -> tuple[str, ...]:
    if METHODS[method].is_baseline or method == "frequent":
        return _SOCIO_AFFINITY if method == "socio-affinity" else ()
    return (_BORGELT if method == "closed" else _THESIS,)


def _in_brackets(settings: Mapping[str, Any]) -> str:
    """A file goes by its name, without the folders."""

    def shown(name: str, value: Any) -> str:
        if isinstance(value, list):
            return "/".join(map(str, value))
        return Path(value).name if name in files_among(settings) else str(value)

    given = [f"{name} = {shown(name, value)}" for name, value in settings.items() if value is not None]
    return f" ({', '.join(given)})" if given else ""
