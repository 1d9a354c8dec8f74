"""`--help`, with a command's options under headings."""

import click

# An option that is not listed here is a setting of the command's own method.
HEADINGS = {
    "Output": "output members pairs report complexes as_json",
    "Settings": "",
    "Known complexes": "reference organism max_complex_size baits_only localisation",
    "Runs, controls and names": "purifications samples controls replicates count_column identifiers",
    "Filters on the input": "min_count min_confidence max_bfdr contaminants contaminant_share max_frequency",
    "The input's layout, where it is not recognised": "format delimiter sheet bait_column prey_column "
    "run_column confidence_column transactions over under",
    "Search and limits": "algorithm item_order transaction_order threads max_sets",
    "Help": "",
}
_HEADING_OF = {name: heading for heading, names in HEADINGS.items() for name in names.split()}


class GroupedCommand(click.Command):
    def grouped_options(self, ctx: click.Context) -> dict[str, list[tuple[str, str]]]:
        """Each heading's options, as their flags and what they mean."""
        groups: dict[str, list[tuple[str, str]]] = {heading: [] for heading in HEADINGS}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                otherwise = "Help" if "--help" in parameter.opts else "Settings"
                groups[_HEADING_OF.get(parameter.name or "", otherwise)].append(record)
        return {heading: records for heading, records in groups.items() if records}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, records in self.grouped_options(ctx).items():
            with formatter.section(heading):
                formatter.write_dl(records)
