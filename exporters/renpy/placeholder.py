"""What takes the place of a script that is no longer exported.

Deleting the script would not do. Ren'Py goes on running its `.rpyc`, and without that, a save that holds
the character cannot be loaded.
"""

import re

from exporters.renpy.names import RUNTIME_STORE, store_name
from exporters.targets import GENERATED

_CLASS = re.compile(rb"^(?:    )?class ([A-Za-z]\w*)", re.MULTILINE)
_SAVED_CLASSES = (
    "Npc",
    "Item",
    "Vars",
    "Settings",
    "Results",
    "Task",
    "World",
    "Change",
    "Fault",
    "SnapshotError",
)
"""Saves may name these in a chart's store even if its script leaves them to a shared runtime."""


def placeholder(key: str, script: bytes) -> bytes:
    """Has an empty class for each of the script's own, unless an export elsewhere in the game defines it.

    The key is empty for a project's runtime.
    """
    subject, store = (f"The character {key}", store_name(key)) if key else ("The runtime", RUNTIME_STORE)
    text = f"# {GENERATED}\n# {subject} is no longer exported here.\n"
    if found := [name.decode() for name in _CLASS.findall(script)]:
        text += "# Keep this file for as long as players may have saves that were made with it.\n"
        text += f'\ninit -997 python in {store}:\n    if "Fault" not in globals():\n'
        for name in dict.fromkeys([*_SAVED_CLASSES, *found]):
            text += f"        class {name}(object):\n            pass\n"
    return text.encode()
