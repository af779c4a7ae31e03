"""Changes to the project file, carried through to the charts on disk and in the window."""

from pathlib import Path

from editor.files.open_project import OpenProject
from editor.projects.project_change import ProjectChange
from editor.projects.rename_history import UndoableSharedRename
from editor.shell.window import MainWindow
from model.edits.enums import typed_by
from model.errors import InputError
from model.project.project_file import Project, load_project, project_root
from model.project.sharing import by_outer_name, outer_name, shared_declarations
from model.versions.project_renames import renames_between


def apply_project(window: MainWindow, root: Path, old: Project, new: Project) -> None:
    """Saves the project. Its renames become one undo step, in the current chart and each that follows."""
    change = ProjectChange(window, root, old, new)
    change.apply()
    if renames_between(old.shared, new.shared):
        UndoableSharedRename(window, change).record()
    count = len(change.written)
    window.tell("Saved the project" + (f", and updated {count} of its charts" if count else ""))


def share_selection(window: MainWindow) -> None:
    """Moves the selected declarations from the chart into its project, with the enums that they need."""
    document, project = window.workspace.document, window.part(OpenProject)
    chosen = [each for each in shared_declarations(document.chart) if each.id in document.selection]
    if not chosen:
        raise InputError(
            "Select a speaker, game variable, enum, event, query or command in Declarations first."
        )
    enums = (each for each in document.chart.enums.values() if each not in chosen)
    chosen += [each for each in enums if any(typed in chosen for typed in typed_by(document.chart, each))]
    root = document.path and (project_root(document.path) or project.root)
    if not root or document not in project.documents():
        raise InputError("This chart is not in a project. Save it, then open its folder as a project.")
    old = load_project(root)
    known = by_outer_name(old.shared)
    for each in chosen:
        if outer_name(each) in known or old.shared.find(each.id):
            raise InputError(f"The project has {each.name} already. Delete this chart's own to use that one.")
    apply_project(window, root, old, old.but(shared=old.shared.put(*chosen)))
    document.edit("Share with Project", document.chart.without(*(each.id for each in chosen)))
