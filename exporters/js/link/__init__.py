"""The live link's files for a page: an ES module that turns the link on as it is imported, and its types."""

from functools import cache

from exporters.js.runtime import RUNTIME_FILE, handwritten, link_code, link_imports, runtime_version
from exporters.targets import GENERATED, LINK_STEM
from model.compiler.codegen.printer import bracketed

LINK_FILE, LINK_DECLARATIONS = f"{LINK_STEM}.esm.js", f"{LINK_STEM}.esm.d.ts"

_HEADER = f"""// {GENERATED}
// Lets Cuechart watch and tune the running game. This file is for development: leave it out of a release.
//
// const link = await import("./{LINK_FILE}").catch(console.warn); // before any character is made

import {{engineForLink, requireVersion}} from "./{RUNTIME_FILE}";"""


@cache
def link_source() -> str:
    paragraphs = [
        _HEADER,
        f'requireVersion("{runtime_version()}", "{LINK_FILE.removesuffix(".js")}");',
        bracketed("const {", link_imports(), "} = engineForLink();"),
        link_code(),
    ]
    return "\n\n".join(paragraphs) + "\n"


def link_declarations() -> str:
    return f"// {GENERATED}\n{handwritten('link/game.d.ts')}"
