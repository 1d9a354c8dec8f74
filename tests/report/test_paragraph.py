import tapmine
from tapmine.report.paragraph import methods_paragraph


def test_the_paragraph_states_the_settings_and_cites_each_source_once():
    model = tapmine.fit_error_model([["A", "B"], ["A", "B"], ["B", "A"]])
    settings = {
        "files": ["one.csv", "two.csv"],
        "reading": {"min_count": 2, "identifiers": "/home/me/names.tsv"},
        "references": {"Known": "known.tsv"},
        "predict": {"max_fdr": 0.025},
        "methods": {"closed": [{"min_support": [2, 3]}], "merged": [{}], "socio-affinity": [{}]},
    }
    text, *sources = methods_paragraph(
        model, settings, {"one.csv": "Data", "two.csv": "Data", "known.tsv": "List"}
    )
    for part in (
        "3 purifications of 2 baits [1] were",
        "(min_count = 2, identifiers = names.tsv)",
        "complexes at 2.5%",
        "Known [3]",
        "Closed sets (min_support = 2/3) [4]; Merged maximal sets [2]; Socio-affinity + MCL [5, 6].",
    ):
        assert part in text
    assert [line[:8] for line in sources] == [
        "[1] Data",
        "[2] Rung",
        "[3] List",
        "[4] Borg",
        "[5] Gavi",
        "[6] van ",
    ]
