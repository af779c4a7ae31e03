"""One effect of an edit on saved games."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class SaveEffect:
    code: str
    severity: Literal["info", "warning", "error"]
    """A warning means that a player may lose something; an error, that saves will not load."""
    element: str
    """An id in the new chart, or "" if the element no longer exists."""
    message: str
    deleted: str = ""
    """The id of a deleted state, whose saves can be redirected."""
