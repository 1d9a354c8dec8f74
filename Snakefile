# tapmine: purifications → D̂ → miners → scores → figures.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.20")


configfile: Path(workflow.basedir, "config", "thesis.yaml")


# Without --configfile: the working folder's config.yaml, or else the bundled one.
if not workflow.overwrite_configfiles:

    configfile: "config.yaml" if Path("config.yaml").is_file() else Path(workflow.basedir, "config", "config.yaml")


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/mining.smk"
include: "workflow/rules/scoring.smk"
include: "workflow/rules/thesis.smk"


rule all:
    default_target: True
    """Every dataset in the config, or the simulated example if there is none."""
    input:
        dataset_results(),


rule thesis:
    """The figures of chapter 4, from the real data."""
    input:
        thesis_figures(),


onsuccess:
    announce_results()
