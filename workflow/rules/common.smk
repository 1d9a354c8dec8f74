# The checked config, and the functions that rules share.

import json
import re
import sys

from snakemake.exceptions import WorkflowError
from snakemake.settings.types import DeploymentMethod

from tapmine.formats.catalogue import catalogue
from tapmine.errors import InputError
from tapmine.runtime.installation import source_digest
from tapmine.methods import METHODS
from tapmine.pipeline.plan import EXAMPLE_FOLDER, load_yaml, plan_datasets, public_file
from tapmine.pipeline.recovery import clear_remains

if workflow.is_main_process:
    clear_remains()
try:
    DATASETS = plan_datasets(config, [Path(file).parent for file in workflow.overwrite_configfiles])
except InputError as error:
    raise WorkflowError(str(error)) from None

TAPMINE = [sys.executable, "-P", "-m", "tapmine"]
# One environment serves Snakemake and all jobs, so there is nothing to deploy for a rule.
ENVIRONMENT = str(Path(workflow.basedir, "environment.yml"))
if DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method:
    raise WorkflowError("Jobs run in Snakemake's own environment. Leave out --sdm conda and --use-conda.")
# As a parameter, this makes a job run again when the package's code has changed.
CODE = source_digest("tapmine")
THESIS = config["thesis"]
PAPER_FIGURES = {"5": "yeast", "6": "nci60", "7": "thrombin", "8": "webview"}
PUBLIC = {entry.path: entry for entry in catalogue().values()}


wildcard_constraints:
    dataset="(thesis/)?[^/]+",
    method="|".join(METHODS),


def settings(**fields):
    """A job's settings as JSON. A field that is a function gets the wildcards."""
    return lambda wildcards: json.dumps(
        {name: field(wildcards) if callable(field) else field for name, field in fields.items()}
    )


def planned(field):
    """Looks up a field of the job's dataset."""
    return lambda wildcards: getattr(DATASETS[wildcards.dataset], field)


def planned_json(field):
    return lambda wildcards: json.dumps(planned(field)(wildcards))


def needs(mem_mb, minutes, per_input_mb=(0, 0)):
    """A job's resources. Memory and time follow the size of the input, and double with each attempt."""

    def growing(base, slope):
        return lambda wildcards, input, attempt: int((base + slope * input.size_mb) * 2 ** (attempt - 1))

    cluster = {key: str(config[key]) for key in ("slurm_account", "slurm_partition") if config.get(key)}
    return {
        "mem_mb": growing(mem_mb, per_input_mb[0]),
        "runtime": growing(minutes, per_input_mb[1]),
        **cluster,
    }


def figure_files(stem):
    return {kind: f"{stem}.{kind}" for kind in ("png", "pdf", "tsv")}


def mining_input(wildcards):
    artefact = "matrix" if METHODS[wildcards.method].takes_matrix else "purifications"
    return f"results/{wildcards.dataset}/{artefact}.npz"


def sweep_settings(wildcards):
    grids = DATASETS[wildcards.dataset].methods[wildcards.method]
    return json.dumps({"method": wildcards.method, "grids": grids})


def score_tables(name, methods=None):
    dataset = DATASETS[name]
    methods = methods or ["predict", *dataset.methods, *["published"] * bool(dataset.published)]
    return [f"results/{name}/scores/{method}.tsv" for method in methods if dataset.judging_files]


def scores_figure(wildcards):
    return [f"results/{wildcards.dataset}/sensitivity_precision.png"] * bool(planned("references")(wildcards))


def curves_title(wildcards):
    dataset = DATASETS[wildcards.dataset]
    return f"{dataset.title}, baits only" if dataset.scoring.get("baits_only") else dataset.title


def dataset_results():
    results = []
    for name, dataset in DATASETS.items():
        if not name.startswith("thesis/"):
            files = ["purifications.tsv", *(f"sets/{method}" for method in dataset.methods)]
            files += [
                "complexes.tsv",
                *["sensitivity_precision.png"] * bool(dataset.references),
                "report.html",
            ]
            results += [f"results/{name}/{file}" for file in files]
    return results


def thesis_figures():
    numbers = sorted([*THESIS["experiments"], *THESIS["comparisons"]])
    return [
        *(f"results/thesis/figure_{number}.png" for number in numbers),
        "results/thesis/accuracy_and_time.png",
    ]


def comparison(wildcards):
    return THESIS["comparisons"][wildcards.number]


def paper_input(wildcards):
    name = PAPER_FIGURES[wildcards.number]
    return (config["runtimes"]["yeast_file"] or []) if name == "yeast" else public_file(name)


def paper_settings(wildcards):
    name, runtimes = PAPER_FIGURES[wildcards.number], config["runtimes"]
    return json.dumps(
        {"name": name, "supports": runtimes["supports"][name], "time_limit": runtimes["time_limit"]}
    )


def announce_results():
    print("\nResults:", file=sys.stderr)
    for job in workflow.dag.targetjobs:
        for file in job.input or job.output:
            print(f"  {Path(file).resolve()}", file=sys.stderr)
