import os
import sys

import click

from tapmine.installation import BUNDLE


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[TARGET]... [SNAKEMAKE OPTION]...")
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow. Without a target, that is every dataset in the config, or else the example.

    \b
    Targets:  thesis, runtimes
    Options:  --configfile FILE   [default: config.yaml in the working folder, if there is one]
              --directory FOLDER  the working folder, which gets results/
              --cores N           [default: all]
              and any other option of Snakemake
    """
    # Defaults come first, so that the user's own options win.
    defaults = [
        "--cores",
        "all",
        "--rerun-incomplete",
        "--show-failed-logs",
        "--snakefile",
        str(BUNDLE / "Snakefile"),
    ]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *defaults, *arguments])
