"""Gathers the pictures that a chart can show, so that the page carries them."""

from base64 import b64encode
from pathlib import Path
from typing import NamedTuple

from model.compiler.program import Program
from model.project.renpy_assets import image_words, scene_pictures, speaker_tag
from model.storage.disk import size_of
from model.storage.files import read_bytes

MOST_BYTES = 18 * 1024 * 1024
"""Encoded, this keeps the page under the 25 MB that mail services take."""
_SUBTYPES = {".jpg": "jpeg", ".svg": "svg+xml"}


class Pictures(NamedTuple):
    data: dict[str, object]
    """`files`: each picture as a URL, by its name. `cues`: what each line and direction shows, by its id."""
    omissions: list[str]


def pictures_of(program: Program, path: Path | None) -> Pictures:
    cues = {
        each.id: [speaker_tag(each.speaker.name), *image_words([each.expression])]
        for each in program.phrases.values()
        if each.speaker
    } | {
        each.id: image_words([each.subject or "", *each.attributes])
        for each in program.directions.values()
        if each.verb in ("background", "show", "hide")
    }
    assets, files, left_out, size = scene_pictures(path), {}, [], 0
    for name in dict.fromkeys(" ".join(part) for words in cues.values() for part in (words, words[:1])):
        if file := assets.image_file(name.split()):
            if size + size_of(file) > MOST_BYTES:
                left_out.append(name)
                continue
            size += len(data := read_bytes(file))
            subtype = _SUBTYPES.get(file.suffix.lower(), file.suffix.lower()[1:])
            files[name] = f"data:image/{subtype};base64,{b64encode(data).decode()}"
    reason = f"as a page holds {MOST_BYTES // 2**20} MB of pictures"
    return Pictures(
        {"files": files, "cues": cues}, [f"The picture {name} is left out, {reason}." for name in left_out]
    )
