import inspect

import pytest

import tapmine
from tapmine.runtime.docstrings import described_in, sections_of, with_parameters
from tests.docs.reference import TOPICS, documented, pages, parameters


def test_the_reference_is_current():
    stale = [file.name for file, text in pages().items() if file.read_text("utf-8") != text]
    assert not stale, "run `make reference`"


def test_the_reference_has_every_public_name():
    assert sorted(name for names in TOPICS.values() for name in names) == tapmine.__all__


@pytest.mark.parametrize("name", tapmine.__all__)
def test_a_docstring_describes_every_parameter(name):
    for label, thing in documented(name).items():
        assert sections_of(thing.__doc__)[""], label
        if not inspect.isclass(thing):
            names = {each.name for each in parameters(thing)} - {"settings"}
            assert names <= described_in(thing.__doc__), label


def test_added_parameters_come_before_the_result():
    docstring = with_parameters("Sums.\n\n    Returns\n    -------\n    int\n    ", [("a : int", "A term.")])
    assert docstring == "Sums.\n\nParameters\n----------\na : int\n    A term.\n\nReturns\n-------\nint"
