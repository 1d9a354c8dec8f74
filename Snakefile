# tapmine: purifications → D̂ → miners and predictor → scores → figures and report.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

# Without --configfile: the working folder's config.yaml, or else the bundled one.
CONFIG_FILES = workflow.overwrite_configfiles or [
    "config.yaml" if Path("config.yaml").is_file() else Path(workflow.basedir, "config", "config.yaml")
]


configfile: CONFIG_FILES[0]


include: "workflow/rules/plan.smk"
include: "workflow/rules/jobs.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/mining.smk"
include: "workflow/rules/prediction.smk"
include: "workflow/rules/scoring.smk"
include: "workflow/rules/thesis.smk"
include: "workflow/rules/runtimes.smk"
include: "workflow/rules/safeguards.smk"


rule all:
    """Every dataset in the config, or the simulated example if there is none."""
    default_target: True
    input:
        dataset_results(),


rule thesis:
    """The figures of Rungsarityotin's chapter 4."""
    input:
        thesis_figures(),


rule runtimes:
    """Figures 5 to 8 of Borgelt et al."""
    input:
        expand("results/runtimes/figure_{number}.png", number=PAPER_FIGURES),


onstart:
    require_extras()


onsuccess:
    announce_results()
