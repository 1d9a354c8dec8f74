"""The long reports of DIA-NN and Spectronaut, which repeat a protein group's quantity for each precursor."""

from tapmine.data.purifications import Purifications
from tapmine.errors import counted
from tapmine.formats.screens.format import Format, Input
from tapmine.formats.screens.long_table import TAKES, Names, observations_of
from tapmine.formats.screens.observations import from_observations
from tapmine.formats.screens.samples import sheet_needed
from tapmine.formats.table import Table

_MAX_Q_VALUE = 0.01  # of a protein group in the whole experiment, as in the engines' own matrices


def _report(names: Names) -> Format:
    def is_header(table: Table) -> bool:
        return all(
            table.find(*names[role]) is not None
            for role in ("purification", "protein_accession", "intensity")
        )

    def read(table: Table, file: Input) -> Purifications:
        frame, notes = observations_of(table, file, names)
        if file.sheet is None and "bait" not in frame:
            raise sheet_needed(table.source, frame["purification"].unique())
        if "q_value" in frame:
            doubtful = table.numbers(frame["q_value"], [table.require(*names["q_value"])]) > _MAX_Q_VALUE
            frame["protein"] = frame["protein"].astype(object).mask(doubtful, "")
            notes.append(
                f"Dropped {counted(doubtful.sum(), 'row')} with a protein q-value above {_MAX_Q_VALUE}."
            )
        return from_observations(frame, notes)

    return Format(lambda file: file.table(is_header), read, TAKES)


DIANN = _report(
    {
        "purification": ("Run", "File.Name"),
        "protein": ("Genes", "Protein.Group"),
        "protein_accession": ("Protein.Group",),
        "intensity": ("PG.MaxLFQ", "PG.Normalised", "PG.Quantity"),
        "q_value": ("Global.PG.Q.Value",),
    }
)
SPECTRONAUT = _report(
    {
        "purification": ("R.FileName", "R.Label"),
        "protein": ("PG.Genes", "PG.ProteinGroups", "PG.ProteinAccessions"),
        "protein_accession": ("PG.ProteinGroups", "PG.ProteinAccessions"),
        "intensity": ("PG.Quantity",),
        "q_value": ("PG.Qvalue",),
    }
)
