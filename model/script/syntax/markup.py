"""Markup with a setting: `{colour=red}`, `{size=1.5}`, `{speed=2}`, `{pause=0.5}`, `{style=wave}`."""

import re

SETTING = re.compile(r"(colou?r|size|speed|pause|style)\s*=(?!=)\s*(.*)", re.DOTALL)
COLOURS = {
    "red": "#e5484d", "orange": "#f76b15", "yellow": "#ffc53d", "green": "#30a46c", "blue": "#3e8ef7",
    "purple": "#8e4ec6", "pink": "#e93d82", "grey": "#8b8d98", "gray": "#8b8d98", "black": "#000000",
    "white": "#ffffff",
}  # fmt: skip
_RANGES = {"size": (0.1, 10), "speed": (0.01, 100), "pause": (0.01, 600)}
_ADVICE = {
    "colour": "Write a colour like {colour=#e5484d}, or one of these: " + ", ".join(COLOURS) + ".",
    "size": "Write how many times larger, from 0.1 to 10, like {size=1.5}.",
    "speed": "Write how many times faster, from 0.01 to 100, like {speed=2}.",
    "pause": "Write the seconds to wait, from 0.01 to 600, like {pause=1.5}.",
    "style": "Name one of the game's own styles, like {style=wave} or {style=shake size=2}.",
}


def markup_name(tag: str) -> str:
    """`colour` for `color=red`, and `/colour` for `/color`."""
    return tag.partition("=")[0].strip().replace("color", "colour")


def normalise_markup(tag: str) -> str | None:
    """The one spelling that runtimes get. None if its setting is wrong."""
    name, match = markup_name(tag), SETTING.fullmatch(tag)
    if not match:
        return name
    if name == "style":
        return f"style={match[2]}" if re.fullmatch(r"\w[\w =.,:#/+*-]{0,200}", match[2]) else None
    setting = match[2].lower()
    if name == "colour":
        setting = re.sub(r"\A#(\w)(\w)(\w)\Z", r"#\1\1\2\2\3\3", COLOURS.get(setting, setting))
        return f"colour={setting}" if re.fullmatch("#[0-9a-f]{6}", setting) else None
    low, high = _RANGES[name]
    is_number = re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", setting)
    return f"{name}={float(setting):g}" if is_number and low <= float(setting) <= high else None


def markup_advice(tag: str) -> str:
    return _ADVICE[markup_name(tag)]
