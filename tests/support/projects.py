"""A project's problems, as the window lists them."""

from model.checks.chart_reports import project_problems
from model.storage.cache.batch import open_batch
from model.storage.library import SAVED


def check_project(root, paths):
    with open_batch(SAVED) as batch:
        return project_problems(batch, root, paths)
