"""The live link's files for Ren'Py.

The code is not in the script, since a distribution has Ren'Py's cache of every script's compiled Python.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from exporters.python.link import IMPORTS, LINK_FILE, shared_link_source
from exporters.python.runtime import ENCODING, FUTURE, handwritten
from exporters.renpy.names import RUNTIME_STORE
from exporters.renpy.python_blocks import runtime_version
from exporters.renpy.runtime import link
from exporters.targets import GENERATED

_SCRIPT = """\
# {generated}
# Lets Cuechart watch and tune the running game, in developer mode. Distributions leave it out.

init -997 python hide:
    import os
    for ending in ("rpy", "rpyc", "py"):
        build.classify("**/{stem}." + ending, None)
    runtime = getattr(renpy.store, "{store}", None)
    folder = os.path.dirname(os.path.join(config.basedir, renpy.get_filename_line()[0]))
    path = os.path.join(folder, "{stem}.py")
    if config.developer and runtime and runtime.VERSION == "{version}" and os.path.isfile(path):
        with open(path, "rb") as file:
            code = compile(file.read(), "{stem}.py", "exec", 0, True)
        eval(code, python_dict(runtime.define_chart.__globals__))
    elif config.developer:
        renpy.write_log("Cuechart: the live link is off, since its files do not match. Export again.")

# By now the game has had its say about developer mode.
init 999 python hide:
    if config.developer and hasattr(renpy.store, "link_for_cuechart"):
        link_for_cuechart._turn_on()
"""


def link_files(folder: Path) -> dict[str, Callable[[], str]]:
    inside = "game/" if (folder / "game").is_dir() else ""
    return {f"{inside}{Path(LINK_FILE).stem}.rpy": _script, inside + LINK_FILE: _code}


def _script() -> str:
    stem = Path(LINK_FILE).stem
    return _SCRIPT.format(generated=GENERATED, stem=stem, store=RUNTIME_STORE, version=runtime_version())


@cache
def _code() -> str:
    header = f"{ENCODING}\n# {GENERATED}\n# The script of the same name runs this, among the runtime's names."
    by_hand = (handwritten(name, link.__name__) for name in link.MODULES)
    parts = [
        f"{header}\n\n{FUTURE}\n\n{IMPORTS}\nimport ast\nimport io",
        shared_link_source(),
        *by_hand,
    ]
    return re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join([*parts, "RenpyLink().publish()\n"]))
