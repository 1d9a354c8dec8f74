"""One screen, and what is to be read, mined and scored for it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tapmine.formats.catalogue import catalogue
from tapmine.formats.options import files_read
from tapmine.settings import Settings, files_among


def labelled(files: Any) -> dict[str, str]:
    """A file, a list of files, or a mapping from labels to files, as the last."""
    if isinstance(files, dict):
        return {str(label): file for label, file in files.items()}
    files = list(dict.fromkeys(files if isinstance(files, list) else [files]))
    labels = [
        catalogue()[file.lower()].label if file.lower() in catalogue() else Path(file).stem for file in files
    ]
    return dict(zip(labels if len(set(labels)) == len(files) else files, files, strict=True))


@dataclass(frozen=True)
class Dataset:
    """Every value is plain, so that it can reach a job as JSON."""

    title: str
    files: list[str]
    reading: Settings
    references: dict[str, str] = field(default_factory=dict)  # label: file
    published: dict[str, str] = field(default_factory=dict)  # others' predictions, to score beside ours
    scoring: Settings = field(default_factory=dict)
    error_model: Settings = field(default_factory=dict)
    predict: Settings = field(default_factory=dict)
    methods: dict[str, list[Settings]] = field(default_factory=dict)  # each method's grids of settings

    @property
    def screen_files(self) -> list[str]:
        """Every file that reading opens, such as a sample sheet, or a bait file that it finds."""
        return list(map(str, files_read(self.files, self.reading)))

    @property
    def judging(self) -> Settings:
        return {"references": self.references, "identifiers": self.reading.get("identifiers"), **self.scoring}

    @property
    def judging_files(self) -> list[str]:
        """What sets are scored against. Without any, nothing is scored."""
        files = [*self.references.values(), *files_among(self.scoring).values()]
        return [*files, *filter(None, [self.reading.get("identifiers")])] if files else []

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys([*self.screen_files, *self.judging_files, *self.published.values()]))
