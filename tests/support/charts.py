"""A small vocabulary for building charts in tests."""

from pathlib import Path

from exporters.conformance.chart_notation import build as build
from model.storage.chart_file import load_chart

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE_KEYS = ("horn_girl", "date_detector", "block_bot", "monster", "shopkeeper", "town_guard")
PARALLEL, FINAL, DECISION = {"kind": "parallel"}, {"kind": "final"}, {"kind": "decision"}


def sample(key):
    return load_chart(SAMPLES / f"{key}.chart.json")


def id_of(chart, path):
    [found] = chart.tree.lookup(path)
    return found
