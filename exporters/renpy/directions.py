"""Stage directions as Ren'Py's own statements, each behind a test that the game has what it names."""

from exporters.renpy.names import is_image_word, slug, store_name
from exporters.renpy.text import python_string
from model.project.renpy_assets import IMAGE_SUFFIXES, image_words
from model.script.nodes import StageDirection

_PLACES = ("left", "center", "right", "truecenter", "top", "topleft", "topright")


def direction_statements(key: str, direction: StageDirection) -> list[str]:
    store, verb = store_name(key), direction.verb
    if direction.subject is None:
        return [f"stop {verb}"]
    if verb in ("music", "sound"):
        name, ending = python_string(direction.subject), " if_changed" * (verb == "music")
        return [f"if {store}.has_audio({name}):", f"    play {verb} {store}.audio_file({name}){ending}"]
    written = " ".join([direction.subject, *direction.attributes])
    words = image_words([written]) or ["_"]
    is_file = written.lower().endswith(IMAGE_SUFFIXES)
    name = python_string(written if is_file else " ".join(words))
    tag = words[0] if is_image_word(words[0]) and not is_file else f"cuechart_{slug(words[0])}"
    if verb == "hide":
        return [f"hide {tag}"]
    image = " ".join(words) if all(map(is_image_word, words)) else f"expression {name} as {tag}"
    statement = f"scene {image}" if verb == "background" else f"show {image}{_at(store, direction.place)}"
    return [f"if {store}.has_picture({name}):", f"    {statement}"]


def _at(store: str, place: str | None) -> str:
    if place is None:
        return ""
    known = place.lower().replace("centre", "center")
    return f" at {known}" if known in _PLACES else f" at {store}.position({python_string(place)})"
