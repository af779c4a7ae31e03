"""SCXML, the W3C statechart format, for Qt and other tools."""

from exporters.scxml.document import scxml_text
from exporters.targets import Export, Job


def export(job: Job) -> Export:
    name = f"{job.program.key}.scxml"
    text, losses = scxml_text(job.resolved)
    return Export({name: text.encode()}, omissions=losses)
