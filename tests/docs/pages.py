"""The README and the pages under docs/."""

import re
from textwrap import dedent

from tests.support.charts import SAMPLES

ROOT = SAMPLES.parent
PAGES = ["README.md", *sorted(f"docs/{each.name}" for each in ROOT.glob("docs/*.md"))]
_FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return [dedent(code) for tag, code in _FENCE.findall(text_of(page)) if tag == language]


def prose(page):
    return _FENCE.sub("", text_of(page))
