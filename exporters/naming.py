"""Names in generated code."""

import re
import unicodedata
from collections.abc import Container

from model.compiler.program import Program

SUGGESTED_FOLDER = "characters"
"""The folder suggested for an export whose name is also that of one of the language's own modules."""


def folder_advice(language: str, key: str, extension: str) -> str:
    return f"{language} has its own {key}, so keep this file in a folder: {SUGGESTED_FOLDER}/{key}{extension}"


def class_name(key: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in key.split("_"))


def event_methods(program: Program, taken: Container[str]) -> dict[str, str]:
    """A method name for each event that can have one. A name that needs no change has priority."""
    methods: dict[str, str] = {}
    used: set[str] = set()
    for event in sorted(program.events, key=lambda each: not each.name.isidentifier()):
        plain = unicodedata.normalize("NFKD", event.name).encode("ascii", "ignore").decode()
        name = re.sub(r"\W+", "_", plain).strip("_")
        if name[:1].isalpha():
            while name in taken or name in used:
                name += "_"
            methods[event.name] = name
            used.add(name)
    return methods
