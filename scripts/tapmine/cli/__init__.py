"""The `tapmine` command. A subcommand's module is imported only when it is called."""

import atexit
import gc
import signal
import sys
from importlib import import_module

import click

from tapmine.errors import InputError

COMMANDS = {
    "run": "Run the workflow.",
    "init": "Write a commented config to start from.",
    "convert": "Read purifications, and write them as one clean table.",
    "interactions": "Score what each bait binds.",
    "predict": "Predict complexes. This is the recommended method.",
    "mine": "Find itemsets with one of the miners.",
    "score": "Score sets against a reference.",
    "simulate": "Simulate a screen with planted complexes.",
    "fetch": "List the public data, or get some of it.",
    "step": "",  # the workflow's jobs; not listed
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name, summary in COMMANDS.items() if summary]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"tapmine.cli.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, COMMANDS[name]) for name in self.list_commands(ctx)])


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="tapmine")
def tapmine() -> None:
    """Find protein complexes in affinity-purification (TAP / AP-MS) data.

    A name that `tapmine fetch` lists, such as gav06, works in place of any file to read.
    """


def main() -> None:
    # Python's own handler would wait for a kernel, or for the compiler, to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Loading libraries makes many objects and little garbage. Neither that nor the exit should wait for searches for it.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    try:
        tapmine(prog_name="tapmine")
    except InputError as error:
        sys.exit(f"Error: {error}")
    except MemoryError:
        sys.exit("Error: out of memory. Raise min_support, lower max_sets, or allow the job more memory.")
