"""`--to js`: an ES module for each chart, the runtime that they share, and declarations for both."""

from collections.abc import Callable
from pathlib import Path

from exporters.js.chart_module import chart_module
from exporters.js.declarations import RUNTIME_DECLARATIONS, chart_declarations
from exporters.js.link import LINK_DECLARATIONS, LINK_FILE, link_declarations, link_source
from exporters.js.runtime import RUNTIME_FILE, format_project_events, handwritten, runtime_source
from exporters.naming import class_name
from exporters.shared_runtime import runtime_file
from exporters.targets import GENERATED, Export, Job


def export(job: Job) -> Export:
    program = job.own_program
    name = class_name(program.key)
    usage = f'import {{{name}}} from "./{program.key}.js";\nconst npc = new {name}(host, {{seed: 0}});'
    if program.has_scenes:
        usage += "\n// In a scene, show npc.currentLine and npc.choices, then call nextLine or choose."
    own = {
        f"{program.key}.js": chart_module(program, usage, job.shares_runtime).encode(),
        f"{program.key}.d.ts": chart_declarations(program).encode(),
    }
    shared = {
        RUNTIME_FILE: runtime_file(job, RUNTIME_FILE, runtime_source(), "//", format_project_events),
        RUNTIME_DECLARATIONS: f"// {GENERATED}\n{handwritten('runtime.d.ts')}".encode(),
    }
    return Export(own | shared, usage, job.unusable_translations, shared=frozenset(shared))


def link_files(folder: Path) -> dict[str, Callable[[], str]]:
    return {LINK_FILE: link_source, LINK_DECLARATIONS: link_declarations}
