"""The tags that choose among forms of words, such as `{plural n}{one}oar{other}oars{/plural}`, and
number formats, such as `{price as 0.00}`."""

import re
from typing import NamedTuple

SELECTORS = ("plural", "ordinal", "select")
FORMS = ("zero", "one", "two", "few", "many", "other")
"""CLDR's plural categories. They are tags only inside a selector, and elsewhere name variables."""
CLOSERS = tuple(f"/{each}" for each in SELECTORS)
EXACT = "="
"""Starts the tag of the form for one value, as in `{=0}` and `{=female}`."""
MOST_PLACES = 9

# What could be an expression about a variable called `plural` stays one.
SELECTOR = re.compile(rf"""({"|".join(SELECTORS)})(?:\s++(?!(?:if|and|or|in|as|not\s+in)\b)(?=[\w"']))""")
FORMATTED = re.compile(r"\sas\s++([#0-9,.]++)\Z")
_PATTERN = re.compile(r"(#,##)?0(?:\.(?=.)(0*)(#*))?")
FORMAT_ADVICE = (
    "Write a format like 0.00 for two places, 0.## for up to two, or #,##0 to group the thousands. "
    f"It can have {MOST_PLACES} places. Each language gets its own point and comma."
)


class NumberFormat(NamedTuple):
    fewest_places: int
    most_places: int
    is_grouped: bool

    @property
    def tag(self) -> str:
        """The markup that stands before the value."""
        return f"number={self.fewest_places},{self.most_places}" + ",grouped" * self.is_grouped

    @property
    def pattern(self) -> str:
        places = ("0" * self.fewest_places).ljust(self.most_places, "#")
        return "#,##" * self.is_grouped + "0" + (places and f".{places}")


def parse_format(pattern: str) -> NumberFormat | None:
    if not (match := _PATTERN.fullmatch(pattern)):
        return None
    fixed, optional = len(match[2] or ""), len(match[3] or "")
    return NumberFormat(fixed, fixed + optional, bool(match[1])) if fixed + optional <= MOST_PLACES else None


def format_in(tag: str) -> NumberFormat | None:
    """The format whose `tag` this is."""
    if not tag.startswith("number="):
        return None
    fewest, most, *grouped = tag.removeprefix("number=").split(",")
    return NumberFormat(int(fewest), int(most), bool(grouped))


def is_form(tag: str) -> bool:
    return tag in FORMS or tag.startswith(EXACT)


def needs_locale(tag: str) -> bool:
    return tag in ("plural", "ordinal") or tag.startswith("number=")


def decides_words(tag: str) -> bool:
    """Whether the engine settles it while it puts the words together. Any other tag is a style or a pause."""
    structure = ("if", "elif", "else", "/if", *SELECTORS, *CLOSERS)
    return tag in structure or is_form(tag) or tag.startswith(("number=", "term="))
