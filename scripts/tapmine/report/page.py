"""Fills in the page."""

import base64
import platform
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import yaml

from tapmine.data.complexes import Complexes
from tapmine.error_model.fitted import ErrorModel
from tapmine.error_model.interactions import interactions_of
from tapmine.formats.aliases import Aliases
from tapmine.formats.catalogue import catalogue, checksum
from tapmine.prediction.complexes import MAX_FDR
from tapmine.report.comparison import Comparison
from tapmine.report.findings import Findings, findings_of
from tapmine.report.page_data import page_data
from tapmine.report.paragraph import methods_paragraph
from tapmine.report.run_checks import check_runs
from tapmine.runtime.outputs import whole
from tapmine.scoring.scores import Judge

_PACKAGES = ("tapmine", "numba", "numpy", "pandas", "scipy", "snakemake")


class Texts(NamedTuple):
    """What the page says in words, for use outside it."""

    findings: Findings
    methods: list[str]  # the paragraph, then its sources


def write_report(
    path: Path,
    title: str,
    model: ErrorModel,
    complexes: Complexes,
    *,
    settings: Mapping[str, Any],
    inputs: Sequence[Path],
    aliases: Aliases | None = None,
    judges: Mapping[str, Judge] | None = None,  # by the reference's label
    comparison: Comparison | None = None,
    skipped: Sequence[str] = (),  # points of sweeps that are past a limit
) -> Texts:
    """`complexes` are a result of `predict_complexes`, and `settings` the fields of a dataset."""
    aliases = aliases or Aliases({}, {})
    settings = {**settings, "predict": {"max_fdr": MAX_FDR, **settings.get("predict", {})}}
    interactions, checks = interactions_of(model), check_runs(model)
    citations = {entry.sha256: entry.citation for entry in catalogue().values()}
    digests = {str(file): checksum(file) for file in inputs}
    credits = {file: citations[digest] for file, digest in digests.items() if digest in citations}
    texts = Texts(
        findings_of(model, complexes, skipped, aliases.genes, interactions=interactions, checks=checks),
        methods_paragraph(model, settings, credits),
    )
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tapmine.report"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    page = environment.get_template("page.html").render(
        title=title,
        data=model.data,
        texts=texts,
        judges={label: judge for label, judge in (judges or {}).items() if label},
        comparison=comparison,
        figure=comparison and comparison.figure and base64.b64encode(comparison.figure.read_bytes()).decode(),
        page_data=page_data(model, complexes, interactions, checks, aliases),
        settings=yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, default_flow_style=None),
        versions={"Python": platform.python_version()} | {name: version(name) for name in _PACKAGES},
        digests=digests,
        credits=credits,
    )
    with whole(path) as partial:
        partial.write_text(page, "utf-8")
    return texts
