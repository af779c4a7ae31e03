"""SCXML, the W3C statechart format, for Qt and other tools."""

from exporters.scxml.document import scxml_text
from exporters.targets import Export, Job
from model.errors import InputError
from model.importers.scxml.markup import require_within_limits


def export(job: Job) -> Export:
    name = f"{job.program.key}.scxml"
    text, losses = scxml_text(job.resolved)
    try:
        require_within_limits(data := text.encode())
    except InputError as error:
        raise InputError(f"could not be imported again as SCXML: {error}", job.path or name) from error
    return Export({name: data}, omissions=losses)
