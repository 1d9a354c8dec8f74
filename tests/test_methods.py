"""What follows from the tables of methods and settings."""

import pytest

import tapmine
from tapmine.methods import METHODS
from tapmine.settings import checked


def test_every_method_is_public():
    for method in METHODS.values():
        assert method.name in dir(tapmine)
        assert getattr(tapmine, method.name).__module__ == method.module


def test_a_keyword_that_is_no_setting_is_an_error():
    with pytest.raises(TypeError, match="min_suport"):
        checked(lambda data, min_suport=2: data)
