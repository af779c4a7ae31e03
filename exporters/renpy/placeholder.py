"""What takes the place of a script that is no longer exported.

Deleting the script would not do. Ren'Py goes on running its `.rpyc`, and without that, a save that holds
the character cannot be loaded.
"""

import re

from exporters.renpy.names import store_name
from exporters.targets import GENERATED

_CLASS = re.compile(rb"^    class ([A-Za-z]\w*)", re.MULTILINE)


def placeholder(key: str, script: bytes) -> bytes:
    """Has an empty class for each of the script's own, unless an export elsewhere in the game defines it."""
    text = f"# {GENERATED}\n# The character {key} is no longer exported here.\n"
    if classes := dict.fromkeys(name.decode() for name in _CLASS.findall(script)):
        text += "# Keep this file for as long as players may have saves that were made with the character.\n"
        text += f'\ninit -998 python in {store_name(key)}:\n    if "Npc" not in globals():\n'
        text += "".join(f"        class {name}(object):\n            pass\n" for name in classes)
    return text.encode()
