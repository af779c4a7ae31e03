"""A chart's translations, in the form that the compiler takes."""

from pathlib import Path

from model.chart import Chart


def load_translations(chart: Chart, path: Path | None) -> dict[str, dict[str, str]]:
    """By language, then by the id of a line, choice or speaker. `chart` is resolved."""
    return {}
