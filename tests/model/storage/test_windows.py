"""What Windows does differently, acted out on any system."""

import sys
from pathlib import Path

import pytest

from model.errors import InputError
from model.storage.files import read_bytes, write_atomically


@pytest.fixture(autouse=True)
def windows(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("time.sleep", lambda _: None)


def hold_open(monkeypatch, attempts):
    replace, held = Path.replace, iter(range(attempts, 0, -1))

    def unless_held(draft, target):
        if next(held, 0):
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", unless_held)


def test_a_save_waits_for_a_program_that_has_the_file_open_for_a_moment(tmp_path, monkeypatch):
    hold_open(monkeypatch, 3)
    write_atomically(tmp_path / "a", b"new")
    assert read_bytes(tmp_path / "a") == b"new"


def test_a_file_that_stays_open_elsewhere_is_left_whole(tmp_path, monkeypatch):
    (file := tmp_path / "a").write_bytes(b"old")
    hold_open(monkeypatch, 100)
    with pytest.raises(InputError, match="cannot be written"):
        write_atomically(file, b"new")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")


@pytest.mark.parametrize("name", ["con.py", "AUX.chart.json", "nul", "com1.fr.po"])
def test_a_devices_name_is_neither_read_nor_written(tmp_path, name):
    for use in (read_bytes, lambda path: write_atomically(path, b"")):
        with pytest.raises(InputError, match="keeps for a device"):
            use(tmp_path / name)
    write_atomically(tmp_path / f"the_{name}", b"")
