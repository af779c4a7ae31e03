"""Finds broadcasts that no chart of the project listens for."""

from collections.abc import Iterator

from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.listeners import listened_in, listened_in_project, may_be_heard
from model.checks.wording import subject
from model.engine.inspection import names_that_hear
from model.script.diagnostics import did_you_mean
from model.script.nodes import Raise


def unheard_broadcasts(context: CheckContext) -> Iterator[Finding]:
    """The sender's own chart counts as a listener, since a game may have several of one character."""
    sent = [
        (key, each.event) for key, each in context.statements if isinstance(each, Raise) and each.broadcast
    ]
    path, library = context.chart_context.path, context.library
    own = listened_in(context.chart) if sent else set()
    for key, event in dict.fromkeys(sent):
        if path and own.isdisjoint(names_that_hear(event)) and not may_be_heard(path, library, event):
            listened = own.union(listened_in_project(path, library) or ())
            message = (
                f"{subject(context.chart, key)} broadcasts {event}, but no chart in the project hears it."
                f"{did_you_mean(event, sorted(listened))} Add an arrow that does, or mark this as intended "
                "if the game itself listens."
            )
            yield Finding("unheard-broadcast", key, message)
