"""Takes the scenarios of a whole project through a rename of something shared."""

from contextlib import suppress
from pathlib import Path

from model.errors import InputError
from model.project.library import SAVED
from model.scenarios.files import load_scenario, scenario_files
from model.scenarios.suite import Former, follow_renames
from model.storage.chart_file import find_charts


def note_names(root: Path) -> dict[Path, Former]:
    """Before the rename: learns what each name in each scenario means."""
    formers = {}
    for path in find_charts(root):
        for file in scenario_files(path):
            with suppress(InputError):  # The Scenarios panel and `cuechart test` report it.
                if path not in formers:
                    formers[path] = Former(SAVED.chart(path), path)
                formers[path].pinned(load_scenario(file), file)
    return formers


def update_names(formers: dict[Path, Former]) -> list[InputError]:
    """After it. Gives the reason for each scenario that could not be rewritten."""
    return [
        each for path, former in formers.items() for each in follow_renames(SAVED.chart(path), path, former)
    ]
