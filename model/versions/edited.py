"""Which elements differ between two versions of a chart."""

from model.chart import TABLES, Chart
from model.chart.changes import changed_keys


def edited_ids(old: Chart, new: Chart) -> set[str]:
    """Those added, removed or changed. The versions may come from two files, so equal ones do not count."""
    tables = ((getattr(old, name), getattr(new, name)) for name in TABLES.values())
    return {key for was, now in tables for key in changed_keys(was, now) if was.get(key) != now.get(key)}
