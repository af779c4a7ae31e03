"""The samples that come with Cuechart. They open as copies, so that saving never changes them."""

from itertools import count
from pathlib import Path

from editor.core.home import home
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.errors import InputError
from model.storage.chart_file import stem_of
from model.storage.files import read_bytes, write_atomically
from model.storage.folders import make_folder

SAMPLES = Path(__file__).parents[2] / "samples"
FIRST_CHARTS = {"village": "gate_guard.chart.json", "stealth": "guard.chart.json"}
"""The chart at which each sample project opens."""


def open_sample(window: MainWindow, sample: Path) -> None:
    """Opens a copy of one chart, with its scenarios and translations, or of a whole project."""
    try:
        copy = _copy_project(sample) if sample.is_dir() else _copy_chart(sample)
    except InputError as error:
        window.part(Notices).show_error(error)
        return
    if document := window.part(Files).open(copy):
        document.label = f"{stem_of(sample)} (sample)"
        document.path_changed.emit()
    elif copy.is_dir():
        window.part(Files).open(copy / FIRST_CHARTS[sample.name])
        window.part(Notices).post("sample", f"This is your own copy of the sample, kept in {copy}.")


def _copy_chart(sample: Path) -> Path:
    key = stem_of(sample)
    pictures = [SAMPLES / "images"] if (SAMPLES / "images" / f"{key}.png").exists() else []
    return _copy(SAMPLES, [*SAMPLES.glob(f"{key}.*"), *pictures], home() / "samples" / key) / sample.name


def _copy_project(sample: Path) -> Path:
    return _copy(sample, [sample], home() / "projects" / sample.name)


def _copy(root: Path, parts: list[Path], wanted: Path) -> Path:
    """Reuses an earlier copy only if nothing in it was changed."""
    files = [each for part in parts for each in (part, *part.rglob("*")) if each.is_file()]
    contents = {each.relative_to(root): read_bytes(each) for each in files}
    folders = (wanted.with_name(f"{wanted.name} {number}") if number > 1 else wanted for number in count(1))
    folder = next(each for each in folders if not _differs(each, contents))
    for name, data in contents.items():
        if not (folder / name).exists():
            make_folder((folder / name).parent)
            write_atomically(folder / name, data)
    return folder


def _differs(folder: Path, contents: dict[Path, bytes]) -> bool:
    return any((folder / n).exists() and read_bytes(folder / n) != data for n, data in contents.items())
