# The checked config, and the files and settings that follow from it.

import re
import sys
from contextlib import contextmanager

from snakemake.exceptions import WorkflowError

from tapmine.errors import InputError
from tapmine.formats.catalogue import catalogue
from tapmine.methods import METHODS
from tapmine.pipeline.config import checked_config, load_yaml
from tapmine.pipeline.plan import EXAMPLE_FOLDER, plan_datasets, public_file
from tapmine.pipeline.summary import summary, when_up_to_date


@contextmanager
def without_traceback():
    try:
        yield
    except InputError as error:
        raise WorkflowError(str(error)) from None


with without_traceback():
    CONFIG = checked_config(config, map(Path, CONFIG_FILES), workflow.config_settings.config_args)
    DATASETS = plan_datasets(CONFIG, [Path(file).parent for file in workflow.overwrite_configfiles])

THESIS, RUNTIMES = CONFIG["thesis"], CONFIG["runtimes"]
PAPER_FIGURES = {"5": "yeast", "6": "nci60", "7": "thrombin", "8": "webview"}
PUBLIC = {public_file(name): entry for name, entry in catalogue().items()}
# Beside the user's own datasets, an earlier example's files are inputs like any others.
SIMULATED = (
    {}
    if CONFIG.get("datasets")
    else {name: f"{EXAMPLE_FOLDER}/{name}.tsv" for name in ("purifications", "complexes")}
)


wildcard_constraints:
    dataset="|".join(map(re.escape, DATASETS)),
    method="|".join(METHODS),


def planned(field):
    """Looks up a field of the job's dataset."""
    return lambda wildcards: getattr(DATASETS[wildcards.dataset], field)


def figure_files(stem):
    return [f"{stem}.{kind}" for kind in ("png", "pdf", "tsv")]


def mining_input(wildcards):
    """A baseline stands for the usual route, so it reads the data as given."""
    method, fitted = METHODS[wildcards.method], DATASETS[wildcards.dataset].error_model.get("fitted")
    artefact = "matrix" if method.takes_matrix or (fitted and not method.is_baseline) else "purifications"
    return f"results/{wildcards.dataset}/{artefact}.npz"


def sweep_folders(name, methods=None):
    return [f"results/{name}/sets/{method}" for method in methods or DATASETS[name].methods]


def score_tables(name, methods=None):
    dataset = DATASETS[name]
    methods = methods or ["predict", *dataset.methods, *(["published"] if dataset.published else [])]
    return [f"results/{name}/scores/{method}.tsv" for method in methods if dataset.judging_files]


def score_figures(name):
    return [f"results/{name}/sensitivity_precision.png"] if DATASETS[name].references else []


def published_and_judging_files(wildcards):
    dataset = DATASETS[wildcards.dataset]
    return [*dataset.published.values(), *dataset.judging_files]


def naming_files(wildcards):
    """The files that give proteins their gene names."""
    dataset = DATASETS[wildcards.dataset]
    return [*dataset.references.values(), *filter(None, [dataset.reading.get("identifiers")])]


def curves_title(wildcards):
    dataset = DATASETS[wildcards.dataset]
    return f"{dataset.title}, baits only" if dataset.scoring.get("baits_only") else dataset.title


def dataset_results():
    return [
        file
        for name in DATASETS
        if not name.startswith("thesis/")
        for file in (
            f"results/{name}/purifications.tsv",
            *sweep_folders(name),
            f"results/{name}/interactions.tsv",
            f"results/{name}/complexes.tsv",
            f"results/{name}/figures/dot_plot.png",
            *score_figures(name),
            f"results/{name}/report.html",
        )
    ]


def thesis_figures():
    numbers = sorted([*THESIS["experiments"], *THESIS["comparisons"]])
    return [
        *(f"results/thesis/figure_{number}.png" for number in numbers),
        "results/thesis/accuracy_and_time.png",
    ]


def comparison(wildcards):
    return THESIS["comparisons"][wildcards.number]


def paper_originals(wildcards):
    if (name := PAPER_FIGURES[wildcards.number]) != "yeast":
        return [public_file(name)]
    return [RUNTIMES["yeast_file"]] if RUNTIMES["yeast_file"] else []


def announce_results():
    targets = [
        file for job in workflow.dag.targetjobs for file in (job.input if job.rule.norun else job.output)
    ]
    sweeps = [job.output.folder for job in workflow.dag.jobs if job.rule.name == "mine_sets"]
    print(*summary(DATASETS, targets, sweeps), sep="\n", file=sys.stderr)


if workflow.is_main_process:
    when_up_to_date(lambda: workflow.dryrun or announce_results())
