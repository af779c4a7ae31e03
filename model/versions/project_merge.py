"""Joins two versions of a project file. Its declarations are matched by name as well as by id."""

from model.chart import Chart, Declaration, Enum
from model.chart.ids import derived_id
from model.edits.renaming import with_parameters
from model.project.project_file import Project
from model.project.sharing import by_outer_name, outer_name, shared_declarations
from model.script.references import parameters_of
from model.versions.merge import merge


def merge_projects(base: Project, ours: Project, theirs: Project) -> Project:
    """Export targets never conflict: what either side added is there, and what either removed is not."""
    exports = (
        each
        for each in dict.fromkeys((*ours.exports, *theirs.exports))
        if each not in base.exports or (each in ours.exports and each in theirs.exports)
    )
    shared = merge(base.shared, ours.shared, _under_our_ids(base.shared, ours.shared, theirs.shared))
    voice = theirs.voice if ours.voice == base.voice else ours.voice
    return ours.but(exports=tuple(exports), voice=voice, shared=shared)


def _under_our_ids(base: Chart, ours: Chart, theirs: Chart) -> Chart:
    """The game knows these by name, so what both sides added with one name and type is one thing."""
    own = by_outer_name(ours)
    for each in shared_declarations(theirs):
        duplicate = own.get(outer_name(each))
        if not duplicate or base.find(duplicate.id) or base.find(each.id):
            continue
        if _types(duplicate) != _types(each):
            if duplicate.id == each.id:  # Two things, though hand-written files derive one id for both.
                theirs = theirs.without(each.id).put(each.but(id=derived_id(each.id)))
        elif not (theirs.find(duplicate.id) or ours.find(each.id)):
            same = each.but(id=duplicate.id)
            fields = list(parameters_of(duplicate))
            theirs = theirs.without(each.id).put(with_parameters(same, fields) if fields else same)
    return theirs


def _types(declaration: Declaration) -> object:
    if isinstance(declaration, Enum):
        return [each.name for each in declaration.options]
    kind = [getattr(declaration, field, None) for field in ("type", "task", "result")]
    return kind, [(each.name, each.type) for each in parameters_of(declaration)]
