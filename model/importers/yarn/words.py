"""Translates a line's speaker, markup and values. In a flat text, a value is its number between two NULs."""

import re

from model.engine.core.values import show
from model.engine.primitives import parse_number
from model.importers.story.code import (
    NUMBERS,
    Code,
    as_text,
    as_words,
    constant,
    joined,
    repeatable,
)
from model.importers.story.passages import UnsupportedError
from model.importers.story.text import WordsWriter, literal, speech
from model.importers.yarn.syntax import Text
from model.importers.yarn.values import Values
from model.script.syntax.forms import EXACT, FORMS, SELECTOR
from model.script.syntax.markup import normalise_markup

_VALUE = r'"(?>(?:\\.|[^"\\])*)"|(?>(?:(?!/\s*\])[^\s\]"])+)'
_PROPERTY = re.compile(rf"([\w.-]++)\s*+=\s*+({_VALUE})")
_MARKER = re.compile(
    rf"\[\s*+(?:/\s*+(?P<closed>[\w.-]*+)|(?P<inside>(?P<name>[^\W\d][\w.-]*+)(?:\s*+=\s*+(?:{_VALUE}))?"
    rf"(?>(?:\s*+[\w.-]++\s*+=\s*+(?:{_VALUE}))*))\s*+(?P<alone>/)?)\s*+\]"
)
_PLAIN = re.compile(r"(?>(?:\\[\[\]]|[^\[])*)")
_SPEAKER = re.compile(r"((?>(?:\\.|[^:\\\[])+)):(?!//|(?<=[0-9]:)[0-9])\s*+(?=.)")
_STYLES = {"b": "bold", "i": "italic"}


class _MalformedMarkupError(Exception):
    """Yarn then shows the whole line as it is written."""


def flatten(text: Text, values: Values) -> tuple[str, list[Code]]:
    parts, codes = [], list[Code]()
    for each in text:
        if not isinstance(each, str):
            codes.append(values.raw(each))
        parts.append(each if isinstance(each, str) else f"\0{len(codes) - 1}\0")
    return "".join(parts), codes


def pieces_of(flat: str, codes: list[Code]) -> list[str | Code]:
    return [codes[int(each)] if place % 2 else each for place, each in enumerate(flat.split("\0")) if each]


def translate_line(text: Text, values: Values, tags: list[str]) -> str:
    flat, codes = flatten(text, values)
    if not (named := _SPEAKER.match(flat)) or not named[1].strip():
        return speech("", _words(flat, codes), tags)
    words, speaker = _words(flat[named.end() :], codes), pieces_of(_unescaped(named[1]).strip(), codes)
    name = joined("+", [constant(each) if isinstance(each, str) else as_text(each) for each in speaker])
    if isinstance(name.value, str):
        return speech(name.value, words, tags)
    return f"{{{name.text}}}{speech('', words, tags)}"


def translate_words(text: Text, values: Values) -> str:
    return _words(*flatten(text, values))


def _unescaped(flat: str) -> str:
    return re.sub(r"\\([\[\]:])", r"\1", flat)


def _shown(flat: str, codes: list[Code]) -> str:
    return "".join(literal(x) if isinstance(x, str) else as_words(x) for x in pieces_of(flat, codes))


def _words(flat: str, codes: list[Code]) -> str:
    try:
        return _marked_up(flat, codes)
    except _MalformedMarkupError:
        return _shown(flat.replace("\\:", ":"), codes)


def _marked_up(flat: str, codes: list[Code]) -> str:
    writer, position = WordsWriter(), 0
    while plain := _PLAIN.match(flat, position):
        writer.add(_shown(_unescaped(plain[0]), codes))
        if plain.end() == len(flat):
            break
        if not (marker := _MARKER.match(flat, plain.end())):
            raise _MalformedMarkupError
        position = marker.end()
        if marker["closed"] == "":
            writer.close_all()
        elif marker["closed"]:
            if not writer.close(marker["closed"]):
                raise _MalformedMarkupError
        elif marker["name"] == "nomarkup" and not marker["alone"]:
            if (end := flat.find("[/nomarkup]", position)) < 0:
                raise _MalformedMarkupError
            writer.add(_shown(flat[position:end], codes))
            position = end + len("[/nomarkup]")
        elif _add_marker(writer, marker, codes) and flat[position : position + 1].isspace():
            position += 1
    if writer.close_all():
        raise _MalformedMarkupError
    return writer.words()


def _add_marker(writer: WordsWriter, marker: re.Match[str], codes: list[Code]) -> bool:
    """Gives whether it swallows a space that follows it."""
    name = marker["name"]
    properties = {key: _unquoted(value) for key, value in _PROPERTY.findall(marker["inside"])}
    if name in ("select", "plural", "ordinal") and marker["alone"]:
        writer.add(_replacement(name, properties, codes))
        return False
    if "\0" in marker["inside"]:
        raise UnsupportedError(f"The markup {name} cannot hold a value that is worked out.")
    trims = properties.pop("trimwhitespace", "true").lower() == "true"
    milliseconds = properties.get("pause", "1000")
    if name == "pause" and marker["alone"] and re.fullmatch(r"[1-9][0-9]{1,4}", milliseconds):
        writer.add(f"{{pause={int(milliseconds) / 1000:g}}}")
        return trims
    settings = [f"{key}={value}" for key, value in properties.items()]
    style = " ".join(settings if name in properties else [name, *settings])
    colour = normalise_markup(f"colour={properties.get('color', '')}") if name == "color" else None
    writer.open(name, colour or _STYLES.get(style) or f"style={style}")
    return bool(marker["alone"]) and writer.close(name) and trims


def _unquoted(value: str) -> str:
    return re.sub(r'\\(["\\:])', r"\1", value[1:-1]) if value.startswith('"') else value


def _replacement(name: str, properties: dict[str, str], codes: list[Code]) -> str:
    pieces = pieces_of(properties.pop("value", ""), codes)
    if len(pieces) != 1 or not properties:
        raise UnsupportedError(f"This {name} needs one value, and words to choose from.")
    value = pieces[0] if isinstance(pieces[0], Code) else _written_value(pieces[0])
    if name != "select" and value.type not in NUMBERS:
        raise UnsupportedError(f"The value of this {name} is not known to be a number. Declare it.")

    def form(key: str) -> str:
        parts = re.split(r"(?<!\\)%", properties[key])
        return as_words(value).join(_shown(each.replace("\\%", "%"), codes) for each in parts)

    if any("%" in each for each in properties.values()):
        repeatable(value)
    tags = {key: _form_tag(name, key, value) for key in properties}
    forms = {tag: form(key) for key, tag in tags.items() if tag}
    forms["other"] = forms.pop("other", "")
    # A tag that starts with a bracket or a sign would be read as an expression about a variable.
    subject = value.text if SELECTOR.match(f"{name} {value.text}") else _with_plain_start(value)
    return f"{{{name} {subject}}}{''.join(f'{{{tag}}}{words}' for tag, words in forms.items())}{{/{name}}}"


def _written_value(text: str) -> Code:
    return constant(int(text) if re.fullmatch("[0-9]{1,9}", text) else text)


def _with_plain_start(value: Code) -> str:
    return f"0 + ({value.text})" if value.type in NUMBERS else f"text({value.text})"


def _form_tag(name: str, key: str, value: Code) -> str:
    """Nothing for a form that no value could take."""
    if name != "select":
        return key.lower() if key.lower() in FORMS else ""
    if value.type == "bool":
        return EXACT + key.lower() if key.lower() in ("true", "false") else ""
    if value.type in NUMBERS and show(parse_number(key)) != key:
        return ""
    return EXACT + key
