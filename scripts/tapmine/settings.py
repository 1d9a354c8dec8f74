"""Every setting's type, range and meaning, once for Python, the command and the config.

Which settings a function takes, and their defaults, are read from its signature.
"""

import functools
import inspect
import math
import numbers
import os
import typing
from collections.abc import Callable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from tapmine.errors import InputError
from tapmine.runtime.docstrings import described_in, with_parameters
from tapmine.runtime.frames import is_frame

Settings = dict[str, Any]  # values, by their names in SETTINGS
LARGEST_COUNT = 2**31 - 1
# Defaults that no signature can hold, since it matters whether the setting was given.
MIN_SUPPORT, FALSE_NEGATIVE, FALSE_POSITIVE = 2, 0.2, 0.3


class Setting(NamedTuple):
    kind: type
    help: str
    interval: str = ""  # for numbers, such as "[0, 1)"; a count is 1 or more if this is left out
    symbol: str = ""  # stands for the setting on a figure

    def problem(self, value: Any) -> str | None:
        """What the value should have been, if it is wrong."""
        if self.kind is bool:
            return None if value in (True, False) else "true or false"
        if self.kind is Path and is_frame(value):
            return None
        if self.kind in (str, Path):
            return None if isinstance(value, str | os.PathLike) else "text"
        interval = self.interval or f"[1, {LARGEST_COUNT}]"
        low, high = map(float, interval[1:-1].split(","))
        number = numbers.Integral if self.kind is int else numbers.Real
        if isinstance(value, number) and not isinstance(value, bool):
            value = typing.cast(float, value)
            if (
                (low < value < high)
                or (value == low and interval[0] == "[")
                or (value == high and interval[-1] == "]")
            ):
                return None
        if self.kind is int:
            return f"a whole number from {low:,.0f} to {high:,.0f}"
        return f"a number in {interval}"


_FROM_ZERO = f"[0, {LARGEST_COUNT}]"
SETTINGS = {
    "min_support": Setting(
        int, f"Fewest purifications that must support a set.  [default: {MIN_SUPPORT}]", symbol="s"
    ),
    "min_fraction": Setting(float, "The same, as a share of all purifications.", "(0, 1]", "σ"),
    "min_size": Setting(int, "Fewest proteins in a set.", symbol="min"),
    "max_size": Setting(int, "Most proteins in a set.", symbol="k"),
    "algorithm": Setting(str, "How to search."),
    "item_order": Setting(str, "For IsTa and Carpenter: how items are coded, by frequency."),
    "transaction_order": Setting(str, "For IsTa and Carpenter: how transactions are taken, by size."),
    "threads": Setting(int, "Threads to use.  [default: all cores]", "[1, 1024]"),
    "max_sets": Setting(int, "Stop with an error past this many sets."),
    "min_overlap": Setting(int, "Unite sets that share this many proteins.", symbol="o"),
    "tolerance": Setting(int, "δ: members that a supporting purification may miss.", "[0, 1000]", "δ"),
    "error": Setting(float, "ε: share of the members that may be missing.", "[0, 1)", "ε"),
    "min_item_support": Setting(
        int, "Fewest supporting purifications that hold each member.", _FROM_ZERO, "i"
    ),
    "weak": Setting(bool, "Let the best purifications hold the share on average, not each."),
    "all": Setting(bool, "List every set that qualifies, not only the maximal ones."),
    "min_similarity": Setting(
        float, "Join clusters of at least this mean Jaccard similarity.", "(0, 1]", "J"
    ),
    "false_negative": Setting(
        float, f"ν, the value of an unobserved protein.  [default: {FALSE_NEGATIVE}]", "[0, 1)", "ν"
    ),
    "false_positive": Setting(
        float, f"φ: an observed prey has the value 1 - φ.  [default: {FALSE_POSITIVE}]", "[0, 1)", "φ"
    ),
    "candidates": Setting(int, "Sets kept for each size.", symbol="N"),
    "rank_by": Setting(
        str, "Order the sets by expectation, or by its excess over what background would give."
    ),
    "max_fdr": Setting(float, "List complexes down to this estimated false-discovery rate.", "[0, 1]", "FDR"),
    "fitted": Setting(bool, "Mine the fitted D̂, or its probable cells, and not the data as given."),
    "edges_per_protein": Setting(
        float, "Keep so many of the best scores for each protein.", "(0, 1000]", "e"
    ),
    "inflation": Setting(float, "MCL's inflation. A higher one gives smaller clusters.", "(1, 30]", "I"),
    # Reading
    "format": Setting(str, "The input's format.  [default: found from the content]"),
    "delimiter": Setting(str, "What separates cells.  [default: found from the content]"),
    "bait_column": Setting(str, "The column of a long table that names the bait."),
    "prey_column": Setting(str, "The column that names the prey."),
    "run_column": Setting(str, "The column of a long table that names the purification."),
    "count_column": Setting(
        str, "The counts or intensities to use, such as 'LFQ intensity'. Zero and empty mean absent."
    ),
    "confidence_column": Setting(str, "The column that gives each observation's probability."),
    "sheet": Setting(str, "The worksheet of an Excel file.  [default: the one with a known header]"),
    "samples": Setting(Path, "A sample sheet: run, bait, and maybe control and condition."),
    "controls": Setting(str, "Baits or runs that are controls, separated by commas."),
    "min_count": Setting(float, "Drop observations with a lower count or intensity.", "[0, inf)"),
    "min_confidence": Setting(float, "Drop observations with a lower confidence.", "[0, 1]"),
    "max_bfdr": Setting(float, "Drop the rows of a SAINTexpress list with a higher BFDR.", "[0, 1]"),
    "replicates": Setting(str, "Keep a bait's runs apart, or make one of their union or majority."),
    "identifiers": Setting(
        Path, "A table whose first column is the name to use, and whose others are aliases."
    ),
    "contaminants": Setting(Path, "Proteins to drop: a list of names, or a CRAPome table."),
    "contaminant_share": Setting(
        float, "Drop a protein that is in this share of the CRAPome runs.", "(0, 1]"
    ),
    "max_frequency": Setting(float, "Drop preys that are in a larger share of the purifications.", "(0, 1]"),
    "transactions": Setting(str, "Whether a matrix's rows or columns are the purifications. Never guessed."),
    "over": Setting(float, "Expression above this is the item GENE:over.", "(-inf, inf)"),
    "under": Setting(float, "Expression below this is the item GENE:under.", "(-inf, inf)"),
    # Scoring
    "baits_only": Setting(bool, "Judge only proteins that were baits, as the thesis does."),
    "max_complex_size": Setting(
        int, "Leave out reference complexes with more proteins.", f"[2, {LARGEST_COUNT}]"
    ),
    "organism": Setting(str, "Which organism of a CORUM file to use.  [default: its commonest]"),
    "localisation": Setting(
        Path, "A table of proteins and their compartments, for the co-localisation score."
    ),
    # Simulating
    "protein_count": Setting(int, "Proteins in the simulated organism.", "[10, 1000000]"),
    "purification_count": Setting(int, "Purifications to simulate.", "[1, 1000000]"),
    "depth": Setting(float, "Mean number of background draws, or spectra, in a run.", "[0, 1000000]"),
    "miss_rate": Setting(float, "Chance that a true partner of the bait is missed.", "[0, 1)"),
    "in_complexes": Setting(float, "Share of the proteins that are subunits.", "[0.1, 1]"),
    "shared": Setting(float, "Share of the subunits that are in two complexes.", "[0, 0.5]"),
    "repeats": Setting(float, "Share of the purifications that repeat a bait.", "[0, 1)"),
    "quantity": Setting(str, "What is measured of each protein."),
    "runs_per_bait": Setting(int, "Replicates of each purification.", "[1, 100]"),
    "control_count": Setting(int, "Control runs.", "[0, 10000]"),
    "seed": Setting(int, "Seed of the random numbers.", _FROM_ZERO),
}


def parameters_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """The settings that a function or dataclass takes. Any other parameter is data, and has no default."""
    parameters = inspect.signature(function).parameters
    for name, each in parameters.items():
        if name not in SETTINGS and each.default is not each.empty:
            raise TypeError(f"{function} has the keyword '{name}', which is not in the table of settings.")
    return {name: each for name, each in parameters.items() if name in SETTINGS}


def files_among(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that name a file."""
    return {name: value for name, value in settings.items() if SETTINGS[name].kind is Path and value}


def choices_of(parameter: inspect.Parameter) -> tuple[str, ...]:
    """The values that a `Literal` annotation allows, or none if any will do."""
    annotations = (parameter.annotation, *typing.get_args(parameter.annotation))
    literals = [each for each in annotations if typing.get_origin(each) is typing.Literal]
    return tuple(choice for literal in literals for choice in typing.get_args(literal))


def check_settings(function: Callable[..., Any], settings: Mapping[str, Any]) -> None:
    parameters = parameters_of(function)
    for name, value in settings.items():
        if name not in parameters:
            raise InputError(f"Unknown setting '{name}'. Known here: {', '.join(parameters)}.")
        if value is None and parameters[name].default is None:
            continue
        choices = choices_of(parameters[name])
        problem = f"one of {', '.join(choices)}" if choices and value not in choices else None
        if problem := problem or SETTINGS[name].problem(value):
            raise InputError(f"{name} must be {problem}, not {value!r}.")
    if None not in (settings.get("min_support"), settings.get("min_fraction")):
        raise InputError("Give min_support or min_fraction, not both.")
    if (settings.get("min_size") or 1) > (settings.get("max_size") or math.inf):
        raise InputError("min_size must not be above max_size.")


def describe_settings(function: Callable[..., Any], source: Callable[..., Any] | None = None) -> None:
    """Add to a function's docstring the screen and each setting of `source`, or its own, that it leaves out."""
    described, entries = described_in(function.__doc__), []
    if "data" in inspect.signature(function).parameters.keys() - described:
        takes_matrix = "ProbabilityMatrix" in str(inspect.signature(function).parameters["data"].annotation)
        kinds = f"Purifications, DataFrame{', ProbabilityMatrix' * takes_matrix} or lists of names"
        entries.append((f"data : {kinds}", "The screen. In a list, the first name is the bait."))
    for name, parameter in parameters_of(source or function).items():
        setting = SETTINGS[name]
        kind = "path or DataFrame" if setting.kind is Path else setting.kind.__name__
        kind = " or ".join(map(repr, choices_of(parameter))) or kind
        default = "optional" if parameter.default is None else f"default {parameter.default!r}"
        entries += [(f"{name} : {kind}, {default}", setting.help)] * (name not in described)
    function.__doc__ = with_parameters(function.__doc__, entries)


def checked[**Parameters, Result](function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Make a public function check its settings before it starts, and describe them in its docstring."""
    signature, known = inspect.signature(function), parameters_of(function)

    @functools.wraps(function)
    def checking(*args: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        given = signature.bind(*args, **keywords).arguments
        check_settings(function, {name: value for name, value in given.items() if name in known})
        return function(*args, **keywords)

    describe_settings(checking)
    return checking


def exact_fraction(value: float) -> Fraction:
    """The fraction that was meant: 0.14 is 7/50, and 1 / 3 is a third."""
    simple = Fraction(float(value)).limit_denominator(10**6)
    return simple if float(simple) == value else Fraction(str(value))


def support_count(min_support: int | None, min_fraction: float | None, purifications: int) -> int:
    if min_fraction is not None:
        return max(1, math.ceil(exact_fraction(min_fraction) * purifications))
    return MIN_SUPPORT if min_support is None else int(min_support)
