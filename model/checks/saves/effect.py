"""One thing that an edit does to saved games."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Effect:
    code: str
    severity: Literal["info", "warning", "error"]
    """A warning means that a player may lose something; an error, that saves will not load."""
    element: str
    """In the new chart, or "" if there is nothing there to point at."""
    message: str
    deleted: str = ""
    """The id of a deleted state, whose saves can be redirected."""
