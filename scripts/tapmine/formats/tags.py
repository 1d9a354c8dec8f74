"""Names that stand for no protein of the sample: contaminants, decoys and totals."""

import re

_TAG = re.compile(
    r"""(?ix)
    (?:(?:sp|tr)\|)?
    (?!(?-i:(?:REV|CONT)_[A-Z][A-Z\d]{2,4}\b))  # UniProt's entry names, such as REV_HV1H2 and CONT_DROME
    (?: (?:con_|rev|reversed?|decoy|xxx|cont|contam|contaminant|crap)_ | crap- | \#(?:decoy|contam)\# | decoy\d*$ )
    | [^;]*[-_]decoy(?:$|;)
    """
)
_TOTAL = re.compile(
    r"(?i)((grand|sub|row|column)[ -]?)?(totals?|totale|sum|summe|somme|gesamt\w*|mean|average|median)(:|\s.*)?|.*\stotal:?"
)


def is_tagged(name: str) -> bool:
    """Whether a name or an accession, or the first of a group, has a search engine's tag for either."""
    return _TAG.match(name) is not None


def is_total(name: str) -> bool:
    return _TOTAL.fullmatch(name) is not None
