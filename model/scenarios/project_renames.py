"""Updates all of a project's scenarios when a shared declaration is renamed."""

from contextlib import suppress
from pathlib import Path

from model.errors import InputError
from model.scenarios.files import load_scenario, scenario_files
from model.scenarios.suite import Baseline, follow_renames
from model.storage.chart_file import find_charts
from model.storage.library import SAVED


def capture_baselines(root: Path) -> dict[Path, Baseline]:
    """Resolves the names in every scenario. Call it before the rename."""
    baselines = {}
    for path in find_charts(root):
        for file in scenario_files(path):
            with suppress(InputError):  # The Scenarios panel and `cuechart test` report it.
                if path not in baselines:
                    baselines[path] = Baseline(SAVED.chart(path), path)
                baselines[path].with_ids(load_scenario(file), file)
    return baselines


def update_names(baselines: dict[Path, Baseline]) -> list[InputError]:
    """Rewrites the scenarios after the rename. Returns an error for each that could not be written."""
    return [
        each
        for path, baseline in baselines.items()
        for each in follow_renames(SAVED.chart(path), path, baseline)
    ]
