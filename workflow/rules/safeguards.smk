# What holds for all the rules above.

from importlib.util import find_spec

from tapmine.pipeline.recovery import recover_on_locking
from tapmine.runtime.outputs import check_outputs

# The values that each combination of wildcards can take.
CASES = {
    (): [()],
    ("dataset",): [(name,) for name in DATASETS],
    ("dataset", "method"): [(name, method) for name in DATASETS for method in DATASETS[name].methods],
    ("number",): [(number,) for number in (*THESIS["experiments"], *THESIS["comparisons"], *PAPER_FIGURES)],
    ("path",): [(entry.path,) for entry in PUBLIC.values()],
}


def files_at_risk():
    """All that any rule may write or delete, whatever the target. Fetching loses nothing of an intact file."""
    files = set()
    for each in workflow.rules:
        names = tuple(sorted(each.wildcard_names))
        for values in CASES[names]:
            files |= {
                str(file.apply_wildcards(dict(zip(names, values)))) for file in (*each.output, *each.log)
            }
    return sorted(file for file in files if file not in PUBLIC or content_of(file) != PUBLIC[file].sha256)


def files_of_the_user():
    files = [file for dataset in DATASETS.values() for file in dataset.inputs]
    return [
        file
        for file in (*files, *CONFIG_FILES, RUNTIMES["yeast_file"])
        if file and file not in SIMULATED.values()
    ]


def require_extras():
    """Fails before any job has run."""
    if any(job.rule.name == "time_miners" for job in workflow.dag.needrun_jobs()):
        if not all(map(find_spec, ("py7zr", "rdata"))):
            raise WorkflowError(
                "The target runtimes needs the extra of that name. In tapmine's checkout: pip install '.[runtimes]'"
            )


# Jobs run in Snakemake's own environment. That leaves --use-conda nothing to deploy, and --lint nothing to ask for.
workflow.deployment_settings.conda_base_path = Path(sys.prefix)  # so that it does not look for conda
for each in workflow.rules:
    each.conda_env = lambda wildcards: None

if workflow.is_main_process:
    recover_on_locking()
    with without_traceback():
        check_outputs(
            map(Path, files_at_risk()),
            map(Path, files_of_the_user()),
            "Move it to where no rule writes, such as outside results/.",
        )
