import pytest

import tapmine
from tapmine.formats.options import files_read
from tests.formats.screens import runs_of, tabs


def screen(bait, gene):
    """All use the same runs and the same number for their prey."""
    return (
        tabs(f"1|{bait}|70|9\n1|{bait}|71|4\n2|GFP|71|2\n"),
        tabs(f"1|{bait}|T\n2|GFP|C\n"),
        tabs(f"70|300|{gene}\n71|200|HSP\n"),
    )


@pytest.mark.parametrize(
    "names",
    [
        ("{}/inter.dat", "{}/bait.dat", "{}/prey.dat"),
        ("{}_Interactions.txt", "{}_Baits.txt", "{}_Preys.txt"),
        ("{}/counts.txt", "{}/design.txt", "{}/lengths.txt"),
        ("counts_{}.txt", "design_{}.txt", "lengths_{}.txt"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_each_screen_gets_its_own_bait_and_prey_files(write, tmp_path, names, order):
    files = []
    for label, bait, gene in (("one", "A", "X"), ("two", "B", "Y"), ("six", "A", "Z")):
        (tmp_path / label).mkdir()
        files += [
            write(text, name.format(label)) for text, name in zip(screen(bait, gene), names, strict=True)
        ]
    data = tapmine.read_purifications(files[::order])
    assert list(runs_of(data).values()) == ["A HSP X", "B HSP Y", "A HSP Z"][::order]
    assert list(runs_of(data.controls, "count").values()) == [{"HSP": 2}] * 3


def test_companions_are_found_and_listed(write, tmp_path):
    files = [
        write(text, name)
        for text, name in zip(screen("A", "X"), ("inter.dat", "Bait.dat", "prey.dat"), strict=True)
    ]
    assert runs_of(tapmine.read_purifications(files[0])) == {"1": "A HSP X"}
    assert files_read(files[:1], {"identifiers": tmp_path / "map", "min_count": 2}) == [
        *files,
        tmp_path / "map",
    ]


def test_a_given_bait_file_wins_over_a_found_one(write):
    interactions, baits, _ = screen("A", "X")
    write(baits, "bait.dat")
    data = tapmine.read_purifications(
        [write(interactions, "inter.dat"), write(baits.replace("C", "T"), "mended.dat")]
    )
    assert list(data.run_baits) == ["A", "GFP"]


def test_a_screen_does_not_borrow_other_baits(write):
    files = [write(text, f"{number}.txt") for number, text in enumerate([*screen("A", "X"), "1\tB\tY\t9\n"])]
    with pytest.raises(tapmine.InputError, match=r"3\.txt.*Give the bait file"):
        tapmine.read_purifications(files)


def test_a_bait_file_of_no_screen_is_refused(write):
    files = [
        write(text, f"{number}.txt") for number, text in enumerate([*screen("A", "X"), screen("B", "Y")[1]])
    ]
    with pytest.raises(tapmine.InputError, match=r"3\.txt.*no file of interactions"):
        tapmine.read_purifications(files)


def test_totals_units_and_empty_counts(write):
    write(tabs("r|A|T\n"), "bait.dat")
    given = write(tabs("r|A|Y|\nr|A|X|3\nr|A|Z|2\nr|A|W|1\nTotal|||6\n"), "inter.dat")
    listed = write(tabs("Bait|Prey|Spec|SaintScore\n|||-\nA|X|3|1\nA|Z|2|1\nA|W|1|1\nTotal||6|3\n"))
    for file in (given, listed):
        assert list(runs_of(tapmine.read_purifications(file)).values()) == ["A W X Z"]
