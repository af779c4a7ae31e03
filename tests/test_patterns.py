import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, Debian 12's included, matches those wrongly. Use an atomic group."""
    sources = [path for folder in ("model", "exporters", "editor") for path in (ROOT / folder).rglob("*.py")]
    assert sources
    assert [path.name for path in sources if re.search(r"\)[*+]\+", path.read_text("utf-8"))] == []
