from importlib import import_module
from pathlib import Path

import pytest

from model.importers.registry import IMPORTERS, can_choose_encoding, importer_for


def test_every_importer_has_its_entry_point():
    assert all(callable(import_module(each.module).import_file) for each in IMPORTERS.values())


@pytest.mark.parametrize(
    ("name", "data", "importer"),
    [
        ("a.CSV", b"From,To", "table"),
        ("a.SCXML", b"", "scxml"),
        ("a.txt", b"\xef\xbb\xbf <scxml/>", "scxml"),
        ("a.unknown", b"From,To", "table"),
    ],
)
def test_a_file_is_told_by_its_start_and_then_by_its_name(name, data, importer):
    assert importer_for(Path(name), data) is IMPORTERS[importer]


def test_only_a_file_that_does_not_state_its_encoding_may_be_given_one():
    names = ["a.csv", "a.unknown", "a.xlsx", "a.xml"]
    assert [can_choose_encoding(Path(each)) for each in names] == [True, True, False, False]
