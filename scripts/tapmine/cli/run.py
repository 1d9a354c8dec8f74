import os
import sys
import tempfile

import click
import platformdirs

from tapmine.runtime.installation import BUNDLE


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.option("--executor", hidden=True)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[TARGET]... [SNAKEMAKE OPTION]...")
def run(executor: str | None, arguments: tuple[str, ...]) -> None:
    """Run the workflow. Without a target, that is every dataset in the config, or else the example.

    \b
    Targets:  thesis, runtimes
    Options:  --configfile FILE   [default: config.yaml in the working folder, if there is one]
              --directory FOLDER  the working folder, which gets results/
              --cores N           [default: all]
              --executor slurm    submit jobs, under the config's slurm_account and slurm_partition
              and any other option of Snakemake
    """
    # Defaults come first, so that the user's own options win.
    if executor == "slurm":
        defaults = ["--workflow-profile", str(BUNDLE / "workflow" / "profiles" / "slurm")]
    else:
        defaults = ["--cores", "all", *(["--executor", executor] if executor else [])]
    defaults += ["--rerun-incomplete", "--show-failed-logs", "--snakefile", str(BUNDLE / "Snakefile")]
    cache = platformdirs.user_cache_path()
    if not os.access(next(folder for folder in (cache, *cache.parents) if folder.exists()), os.W_OK):
        # Snakemake cannot start without a cache folder.
        os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(prefix="tapmine-")
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *defaults, *arguments])
