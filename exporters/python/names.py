"""The Python names of a chart's class and members."""

import builtins
import re
from collections.abc import Mapping

from exporters.naming import class_name, event_methods
from exporters.python.runtime import runtime_source
from model.compiler.codegen.python_printer import KEYWORDS
from model.compiler.program import Program
from model.engine.facade.character import Character

_TEXT_COMMENT_OR_NAME = re.compile(r"""("{3}|'{3}|["'])(?:\\.|[^\\])*?\1|#[^\n]*|\.?\w+""", re.DOTALL)


def chart_class_name(program: Program) -> str:
    """A built-in that the runtime uses, or a keyword, gains a suffix."""
    name = class_name(program.key)
    is_needed = hasattr(builtins, name) and re.search(rf"\b{name}\b", runtime_source())
    return f"{name}Chart" if is_needed else name


def method_names(program: Program) -> dict[str, str]:
    """By event."""
    return event_methods(program, {*dir(Character), *KEYWORDS})


def is_plain(name: str) -> bool:
    """Whether Python 2.7 and 3 both take it as a name."""
    return name.isascii() and name.isidentifier() and name not in KEYWORDS


def renamed(source: str, new_names: Mapping[str, str]) -> str:
    """Replaces names in code, but not attributes, and not in texts and comments."""
    if not new_names:
        return source
    return _TEXT_COMMENT_OR_NAME.sub(lambda found: new_names.get(found[0], found[0]), source)
