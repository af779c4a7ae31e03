"""The names that an export puts into a game. Saves, voice files and translations all rest on them."""

import re
from functools import lru_cache

from exporters.targets import SHARED_STEM
from model.chart.ids import derived_id

RUNTIME_FILE = f"_{SHARED_STEM}.rpy"
RUNTIME_STORE = "runtime_for_cuechart"
"""The file and the store of the runtime that a project's charts share."""

RESERVED = {
    "as", "at", "behind", "call", "camera", "default", "define", "elif", "else", "expression", "hide", "if",
    "image", "in", "init", "jump", "label", "layeredimage", "menu", "nvl", "onlayer", "pass", "pause", "play",
    "python", "queue", "return", "rpy", "scene", "screen", "show", "stop", "style", "testcase", "transform",
    "translate", "voice", "while", "window", "with", "zorder", "None",
}  # fmt: skip
"""Words that mean something of their own in a script."""


_NOT_IN_IMAGE_NAMES = {
    "as", "at", "behind", "call", "elif", "else", "expression", "hide", "if", "image", "in", "init", "jump",
    "menu", "onlayer", "python", "return", "scene", "show", "transform", "while", "with", "zorder",
}  # fmt: skip


def is_image_word(word: str) -> bool:
    """Whether a script can hold it as an image's tag or attribute."""
    is_plain = re.fullmatch(r"(?!.*__)\w[\w-]*", word) and max(word) <= "\ufffd"
    return bool(is_plain) and word not in _NOT_IN_IMAGE_NAMES


def store_name(key: str) -> str:
    return f"cuechart_{key}"


def instance_name(key: str) -> str:
    return f"npc_{key}"


def play_label(key: str) -> str:
    return f"npc_{key}_play"


@lru_cache(maxsize=8192)
def slug(element_id: str) -> str:
    """Any id as letters and digits. With no underscore in it, `KEY_SLUG` is unique in a whole game."""
    if re.fullmatch(r"[a-z0-9]{1,40}", element_id):
        return element_id
    return f"{re.sub(r'[^a-z0-9]', '', element_id.lower())[-24:]}X{derived_id(element_id)}"


def line_name(key: str, element_id: str) -> str:
    """The `id` of a say statement, which also names its voice file."""
    return f"{key}_{slug(element_id)}"
