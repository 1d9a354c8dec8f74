import os
import signal
import sys
import tempfile
from argparse import Namespace
from typing import Any

import click
import platformdirs
import yaml
lazy from snakemake.cli import args_to_api, parse_args, parse_cores
lazy from snakemake.exceptions import print_exception
lazy from snakemake.logging import logger

from tapmine.cli.terminal import Terminal
from tapmine.runtime.installation import BUNDLE


class _PassingOn(click.Command):
    """Leaves every argument to Snakemake, `--` included."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help"] if "--help" in args else ["--", *args])


@click.command(cls=_PassingOn, context_settings={"help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[TARGET]... [SNAKEMAKE OPTION]...")
def run(arguments: tuple[str, ...]) -> None:
    """Run the workflow. Without a target, that is every dataset in the config, or else the example.

    \b
    Targets:  thesis, runtimes
    Options:  --configfile FILE   [default: config.yaml in the working folder, if there is one]
              --directory FOLDER  the working folder, which gets results/
              --cores N           [default: all]
              --executor slurm    submit jobs, under the config's slurm_account and slurm_partition
              --verbose           show Snakemake's full output, and not just progress and findings
              and any other option or profile of Snakemake
    """
    cache = platformdirs.user_cache_path()
    if not os.access(next(folder for folder in (cache, *cache.parents) if folder.exists()), os.W_OK):
        # Snakemake cannot start without a cache folder, so this precedes its first use.
        os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(prefix="tapmine-")
    terminal = Terminal(logger)
    try:
        options, parser = parse_with_defaults(list(arguments))
        if not _asks_for_snakemake(options):
            logger.addFilter(terminal)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # so that Snakemake can cancel its jobs
        succeeded = args_to_api(options, parser)
    except Exception as error:
        print_exception(error)
        succeeded = False
    terminal.finish(succeeded)
    sys.exit(not succeeded)


def _asks_for_snakemake(options: Namespace) -> bool:
    """Whether an option is about Snakemake's own output, which is then shown as it is."""
    shown = (options.verbose, options.dryrun, options.printshellcmds, options.debug_dag, options.logger)
    return any(shown) or options.quiet is not None or options.executor == "dryrun"


def parse_with_defaults(arguments: list[str]) -> tuple[Namespace, Any]:
    """Snakemake's options and its parser. Ours fill in only what no argument and no profile has set."""
    arguments = ["--snakefile", str(BUNDLE / "Snakefile"), *arguments]
    parser, options = parse_args(arguments)
    defaults = _defaults(options)
    # A parser does not put its own defaults over what is in the namespace already.
    flags = arguments[: arguments.index("--")] if "--" in arguments else arguments
    chosen = parser.parse_args(flags, Namespace(**defaults))
    vars(options).update({name: getattr(chosen, name) for name in defaults})
    return options, parser


def _defaults(options: Namespace) -> dict[str, Any]:
    defaults = {"rerun_incomplete": not options.ignore_incomplete, "show_failed_logs": True}
    if options.executor == "slurm":
        profile = yaml.safe_load((BUNDLE / "workflow/profiles/slurm/config.yaml").read_text("utf-8"))
        asked = [threads.value for threads in options.set_threads.values() if not threads.is_evaluable()]
        profile["max-threads"] = max([profile["max-threads"], *asked])  # it would cap --set-threads
        return defaults | {name.replace("-", "_"): value for name, value in profile.items()}
    if options.jobs and options.executor in (None, "local"):  # here --jobs stands for --cores
        return defaults | {"cores": options.jobs}
    return defaults | {"cores": parse_cores("all")}
