"""Writes docs/python.md and docs/commands.md from the docstrings and the options: `make reference`."""

import inspect
import re
import textwrap

import click

import tapmine
from tapmine import cli
from tapmine.cli.help import GroupedCommand
from tapmine.methods import METHODS
from tapmine.runtime.docstrings import sections_of
from tapmine.runtime.installation import BUNDLE

SOURCE = "Made by `make reference` from the {}, which are the place to change it."
TOPICS = {
    "Reading and writing": ["read_purifications", "read_sets", "write_sets"],
    "Interactions and complexes": ["score_interactions", "predict_complexes", "score_pairs"],
    "Results": ["Purifications", "ScoredPairs", "Itemsets", "Complexes"],
    "The error model": ["fit_error_model", "probability_matrix", "ErrorModel", "ProbabilityMatrix"],
    "Miners and baselines": [method.name for method in METHODS.values()],
    "Scoring and simulating": ["score", "simulate_screen"],
    "Errors": ["InputError", "LimitError"],
}
# The methods that are for users. The others serve the package.
FOR_USERS = ("from_lists", "to_frame", "members_frame", "containing", "plot", "probable", "dense")


def documented(name):
    """A public name, and after a class its methods."""
    thing = getattr(tapmine, name)
    methods = [each for each in FOR_USERS if inspect.isclass(thing) and hasattr(thing, each)]
    parent = getattr(tapmine, thing.__base__.__name__, None) if methods else None
    own = [each for each in methods if parent is None or each in vars(thing)]
    return {name: thing} | {f"{name}.{each}": getattr(thing, each) for each in own}


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [each.replace(annotation=each.empty) for each in found if each.name != "self"]


def table(header, rows):
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *cells])


def entries(section):
    """Each entry's first line, and the indented ones after it."""
    return re.findall(r"(?m)^(\S.*)((?:\n +.*)*)", section)


def python_entry(name, thing):
    sections = sections_of(thing.__doc__)
    yield f"{'####' if '.' in name else '###'} {name}"
    if not inspect.isclass(thing):
        call = f"{name}{inspect.Signature(parameters(thing))}"
        yield f"```text\n{textwrap.fill(call, 100, subsequent_indent='    ', break_on_hyphens=False)}\n```"
    yield sections.pop("")
    for heading, text in sections.items():
        if heading == "Returns":
            yield from (
                f"Returns `{kind}`. {' '.join(meaning.split())}".strip() for kind, meaning in entries(text)
            )
        else:
            rows = ((*head.partition(" : ")[::2], meaning) for head, meaning in entries(text))
            yield table(
                [heading.removesuffix("s"), "Type", "Meaning"], ((f"`{a}`", b, c) for a, b, c in rows)
            )


def python_page():
    yield "# Python reference"
    yield (
        SOURCE.format("docstrings") + " The [tutorial](tutorial.md#in-a-notebook) shows these names at work."
    )
    links = {
        topic: ", ".join(f"[{name}](#{name.lower()})" for name in names) for topic, names in TOPICS.items()
    }
    yield table(["Topic", "Names in `tapmine`"], links.items())
    for topic, names in TOPICS.items():
        yield f"## {topic}"
        for name in names:
            for label, thing in documented(name).items():
                yield from python_entry(label, thing)


def contexts(parent):
    """Those of the commands below this one, however deep."""
    for name in parent.command.list_commands(parent):
        yield (context := click.Context(parent.command.get_command(parent, name), parent, name))
        if isinstance(context.command, click.Group):
            yield from contexts(context)


def option_groups(context):
    if isinstance(context.command, GroupedCommand):
        groups = context.command.grouped_options(context)
        return {heading: records for heading, records in groups.items() if heading != "Help"}
    options = [each for each in context.command.params if isinstance(each, click.Option)]
    return {"Options": [each.get_help_record(context) for each in options]}


def option_table(records):
    return table(["Option", "Meaning"], ((f"`{flags}`", meaning) for flags, meaning in records))


def commands_page():
    root = click.Context(cli.tapmine, info_name="tapmine")
    commands = {context.command_path: context for context in contexts(root)}
    reading = option_groups(commands["tapmine convert"])
    del reading["Output"]
    shared = {record for records in reading.values() for record in records}

    yield "# Command reference"
    yield f"{SOURCE.format('commands’ help texts')} {inspect.cleandoc(cli.tapmine.help).splitlines()[-1]}"
    listed = cli.tapmine.list_commands(root)
    yield table(["Command", "Does"], ((f"[{name}](#tapmine-{name})", cli.COMMANDS[name]) for name in listed))
    for path, context in commands.items():
        yield f"{'#' * len(path.split())} {path}"
        yield f"```text\n{' '.join([path, *context.command.collect_usage_pieces(context)])}\n```"
        text, _, verbatim = inspect.cleandoc(context.command.help).partition("\n\n\b\n")
        yield from [text, f"```text\n{verbatim}\n```"] if verbatim else [text]
        records = [record for group in option_groups(context).values() for record in group]
        if own := [record for record in records if record not in shared]:
            yield option_table(own)
        if len(own) < len(records):
            yield "It also takes the [options for reading](#options-for-reading)."
    yield "## Options for reading"
    for heading, records in reading.items():
        yield from (f"### {heading}", option_table(records))


def pages():
    parts = {"python.md": python_page(), "commands.md": commands_page()}
    return {BUNDLE / "docs" / name: "\n\n".join(each) + "\n" for name, each in parts.items()}


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, "utf-8")
