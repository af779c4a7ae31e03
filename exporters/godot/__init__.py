"""`--to godot`: a script for each chart, and the add-on that runs them."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from exporters.godot.chart_script import chart_script
from exporters.godot.link_scripts import LINK_FOLDER, link_script, link_script_names
from exporters.godot.literals import gdscript_literal
from exporters.godot.runtime import ADDON_FOLDER, CHARACTER_FILE, addon_scripts, runtime_version
from exporters.shared_runtime import ProjectEvents, requirement, runtime_file
from exporters.targets import GENERATED, SHARED_STEM, Export, Job
from model.storage.disk import is_file, real_path

PROJECT_EVENTS_FILE = f"_{SHARED_STEM}.gd"
"""No key begins with an underscore."""


class _Places(NamedTuple):
    addon: str
    """The add-on's folder, from the export's."""
    character: str
    """How a script names the add-on's character class."""
    folder: str
    """How a game names the export's folder."""


def export(job: Job) -> Export:
    program, places = job.own_program, _places(job.folder, job.standalone)
    name = f"{program.key}.gd"
    usage = (
        f"# Add a CuechartNode to a scene and give it {name} as its Chart, or else:\n"
        f"var npc = load({gdscript_literal(places.folder + name)}).new(self)"
    )
    header, base = [GENERATED], places.character
    shared = {f"{places.addon}/{file}": source.encode() for file, source in addon_scripts().items()}
    if job.shares_runtime:
        header.append(requirement(PROJECT_EVENTS_FILE, runtime_version()))
        events = files(__package__).joinpath("project_events.gd").read_text("utf-8")
        source = f"# {GENERATED}\nextends {gdscript_literal(base)}\n{events}"
        shared[PROJECT_EVENTS_FILE] = runtime_file(job, PROJECT_EVENTS_FILE, source, "\t#", _format_events)
        base = PROJECT_EVENTS_FILE
    script = "".join(f"# {line}\n" for line in header) + chart_script(program, base, job.shares_runtime)
    return Export(
        {name: script.encode()} | shared, usage, job.unusable_translations, shared=frozenset(shared)
    )


def link_files(folder: Path) -> dict[str, Callable[[], str]]:
    within = f"{_places(folder, standalone=False).addon}/{LINK_FOLDER}"
    return {f"{within}/{name}": partial(link_script, name) for name in link_script_names()}


def _places(folder: Path, standalone: bool) -> _Places:
    """A Godot project can hold each named class only once, so its folders share one add-on, at its top."""
    folder = real_path(folder)
    root = next((each for each in (folder, *folder.parents) if is_file(each / "project.godot")), None)
    if standalone:
        root = folder
    if root is None:
        return _Places(ADDON_FOLDER, f"{ADDON_FOLDER}/{CHARACTER_FILE}", "res://")
    steps = folder.relative_to(root).parts
    within = "".join(f"{step}/" for step in steps)
    return _Places(
        "../" * len(steps) + ADDON_FOLDER, f"res://{ADDON_FOLDER}/{CHARACTER_FILE}", f"res://{within}"
    )


def _format_events(events: ProjectEvents) -> str:
    """A name to a line, so that version control can merge it."""
    known = "".join(f"\t\t{gdscript_literal(name)},\n" for name in events.known)
    former_names = "".join(
        f"\t\t{gdscript_literal(old)}: {gdscript_literal(new)},\n" for old, new in events.former_names.items()
    )
    keys = gdscript_literal(events.keys)
    return f"\t_add_project({keys}, [\n{known}\t], {{  # Former names\n{former_names}\t}})"
