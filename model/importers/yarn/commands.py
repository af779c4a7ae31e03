"""Splits a command into its name and its values, at the spaces that are not in quotes."""

import re

from model.importers.story.calls import Signatures
from model.importers.story.code import NUMBERS, Code, as_text, constant, joined
from model.importers.story.passages import UnsupportedError
from model.importers.yarn.syntax import Text
from model.importers.yarn.values import Values
from model.importers.yarn.words import flatten, pieces_of

_WORD = re.compile(r'"((?>(?:\\.|[^"\\])*))"?|([^\s"]++)')
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{1,9})?")
_WHOLE_COMMAND = "run_command"


def translate_command(text: Text, values: Values, commands: Signatures) -> str:
    flat, codes = flatten(text, values)
    words = list(_WORD.finditer(flat))
    if not words:
        raise UnsupportedError("This command is empty.")
    name = words[0][0]
    if "\0" in name:
        return commands.call(_WHOLE_COMMAND, [_concatenated(flat, codes)]).text
    arguments = [_argument(each, codes) for each in words[1:]]
    if name == "wait" and len(arguments) == 1:
        seconds = (
            constant(float(words[1][0])) if re.fullmatch(r"[0-9]*\.[0-9]+", words[1][0]) else arguments[0]
        )
        if seconds.type in NUMBERS:
            return "pass" if seconds.value == 0 else f"wait {seconds.text} second{'s' * (seconds.value != 1)}"
    return commands.call(name, arguments).text


def _argument(word: re.Match[str], codes: list[Code]) -> Code:
    if word[1] is not None:
        return _concatenated(re.sub(r'\\(["\\])', r"\1", word[1]), codes)
    if number := _NUMBER.fullmatch(word[0]):
        return constant(float(word[0]) if number[1] else int(word[0]))
    if word[0] in ("true", "false"):
        return constant(word[0] == "true")
    pieces = pieces_of(word[0], codes)
    return pieces[0] if len(pieces) == 1 and isinstance(pieces[0], Code) else _concatenated(word[0], codes)


def _concatenated(text: str, codes: list[Code]) -> Code:
    pieces = [constant(each) if isinstance(each, str) else as_text(each) for each in pieces_of(text, codes)]
    return joined("+", pieces or [constant("")])
