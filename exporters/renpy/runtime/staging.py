"""What stage directions and expressions ask of the game. Anything missing is reported and passed over."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.running_character import warn_in_renpy

if TYPE_CHECKING:
    renpy: Any


def has_picture(name: str) -> bool:
    """Takes an image's name, or the path of a file. Ren'Py would read a bracket in either as a value."""
    exists = renpy.loadable(name) or renpy.loadable("images/" + name) if "." in name else renpy.can_show(name)
    found = bool(exists) and "[" not in name
    if not found:
        warn_in_renpy("the game has no image called " + name)
    return found


def audio_file(name: str) -> Any:
    defined = vars(renpy.store.audio)
    file = defined.get(name) or defined.get(name.lower())
    if file and not name.startswith("_") and isinstance(file, (type(name), type(""), list)):
        return file
    return "audio/" + name if renpy.loadable("audio/" + name) else name


def has_audio(name: str) -> bool:
    found = bool(audio_file(name) != name or renpy.loadable(name))
    if not found:
        warn_in_renpy("the game has no sound called " + name)
    return found


def position(name: str) -> Any:
    """The game's transform of this name."""
    transform = getattr(renpy.store, name, None)
    if isinstance(transform, renpy.store.Transform):
        return transform
    warn_in_renpy("the game has no transform called " + name)
    return renpy.store.center


def face_arguments(who: str | None, tag: str) -> dict[str, str]:
    """Arguments for the running say statement: the image tag of the game's character `who`, or else `tag`.

    Ren'Py raises an exception for attributes that no image has, so the statement loses those.
    """
    character = who and renpy.ast.eval_who(who)
    tag = getattr(character, "image_tag", None) or tag
    context = renpy.game.context()
    name = (tag,) + tuple(context.say_attributes or ())
    if len(name) > 1 and not renpy.can_show(name):
        if renpy.showing(tag):
            warn_in_renpy("the game has no image called " + " ".join(name))
        if renpy.showing(tag) or not renpy.can_show(("side",) + name):
            context.say_attributes = None
    return {"image": tag}
