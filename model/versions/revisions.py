"""Reads a chart or project from a file that is not named for it, such as git's temporary ones."""

import os
from pathlib import Path

from model.chart import Chart
from model.project.project_file import Project, parse_project
from model.storage.chart_file import parse_chart
from model.storage.files import read_bytes
from model.storage.json_data import parse_json


def load_chart_revision(path: Path, may_be_empty: bool = False) -> Chart:
    """A chart without a key stays without. Git gives an empty file for a version that does not exist."""
    data = read_bytes(path)
    if not data and (may_be_empty or str(path) == os.devnull):
        return Chart()
    chart = parse_chart(data, path)
    return chart if parse_json(data, path, "chart").get("key") else chart.but(key="")


def load_project_revision(path: Path, may_be_empty: bool = False) -> Project:
    data = read_bytes(path)
    return Project() if may_be_empty and not data else parse_project(data, path)
