"""Changes to the project file, carried through to the charts on disk and in the window."""

from pathlib import Path

from editor.files.files import Files, name_of, versions_folder
from editor.files.notices import Notices
from editor.files.waiting import wait_for
from editor.projects.dependencies import Dependencies
from editor.projects.open_project import OpenProject
from editor.window import MainWindow
from model.project.project_file import Project, load_project, project_root, shared_declarations
from model.project.renaming import change_project, follow_renames, has_renames
from model.project.scenario_names import note_names, update_names
from model.project.sharing import by_outer_name, outer_name
from model.refusal import Refusal


def apply_project(window: MainWindow, root: Path, old: Project, new: Project) -> None:
    """An open chart gets the renames too, and its other unsaved changes stay unsaved."""
    files, project, edited = window.part(Files), window.part(OpenProject), {}
    for document in project.documents():
        try:
            edited[document] = follow_renames(document.chart, old.shared, new.shared)
        except Refusal as refusal:
            raise Refusal(refusal.cause, name_of(document)) from refusal
    versions, renamed = versions_folder(), has_renames(old.shared, new.shared)
    formers = wait_for(window, lambda: "Reading scenarios…", lambda: note_names(root)) if renamed else {}
    written = wait_for(window, lambda: "Updating charts…", lambda: change_project(root, old, new, versions))
    for document, chart in edited.items():
        was_saved, stored = not document.modified, files.stored.get(document)
        document.edit("Follow the project's renames", chart)
        if (done := written.get(document.path or root)) and stored and stored.data == done.before.data:
            files.stored[document] = done.after
            document.undo_stack.setClean() if was_saved else document.undo_stack.resetClean()
    for fault in wait_for(window, lambda: "Updating scenarios…", lambda: update_names(formers)):
        window.part(Notices).refuse(fault)
    window.part(Dependencies).look()
    project.changed.emit()
    window.tell("Saved the project" + (f", and updated {len(written)} of its charts" if written else ""))


def share_selection(window: MainWindow) -> None:
    """Moves the selected declarations from the chart into its project."""
    document, project = window.workspace.document, window.part(OpenProject)
    chosen = [each for each in shared_declarations(document.chart) if each.id in document.selection]
    if not chosen:
        raise Refusal("Select a speaker, game variable, event, query or command in Declarations first.")
    root = document.path and (project_root(document.path) or project.root)
    if not root or document not in project.documents():
        raise Refusal("This chart is not in a project. Save it, then open its folder as a project.")
    old = load_project(root)
    known = by_outer_name(old.shared)
    for each in chosen:
        if outer_name(each) in known or old.shared.find(each.id):
            raise Refusal(f"The project has {each.name} already. Delete this chart's own to use that one.")
    apply_project(window, root, old, old.but(shared=old.shared.put(*chosen)))
    document.edit("Share with Project", document.chart.without(*(each.id for each in chosen)))
