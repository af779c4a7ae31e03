"""The live link's file for Python. The other modules here only ever run inside it, on Python 2.7 or 3."""

import re
from functools import cache

from exporters.python.runtime import ENCODING, FUTURE, RUNTIME_MODULE, handwritten, printed, runtime_version
from exporters.targets import GENERATED, LINK_STEM
from model.compiler.subset.modules import engine_link

LINK_FILE = f"_{LINK_STEM}.py"
_MODULES = "binascii errno gc hashlib hmac json keyword marshal os re socket sys time weakref"
IMPORTS = "\n".join(f"import {name}" for name in _MODULES.split())

_HEADER = f'''{ENCODING}
# {GENERATED}
# mypy: ignore-errors
"""Lets Cuechart watch and tune the running game. This file is for development: leave it out of a release.

    _{LINK_STEM}.start()   # once, in a pygame game
    _{LINK_STEM}.update()  # or else on every frame
"""

{FUTURE}

{IMPORTS}

if "." in __name__:  # in a package
    from .{RUNTIME_MODULE} import *
else:
    from {RUNTIME_MODULE} import *
'''


def shared_link_source() -> str:
    """What Ren'Py's link has too. Needs `IMPORTS` and the runtime's names."""
    by_hand = (handwritten(name, __name__) for name in ("connection", "platform"))
    return "\n\n\n".join([*map(printed, engine_link()), *by_hand])


@cache
def link_source() -> str:
    check = f'require_runtime("{runtime_version()}", __name__)'
    by_hand = (handwritten(name, __name__) for name in ("stand_ins", "game"))
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join([f"{_HEADER}\n{check}", shared_link_source(), *by_hand]))
