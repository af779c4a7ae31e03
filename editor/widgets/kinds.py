"""The icon and colour of each kind of thing in a chart, and of each severity of finding."""

from PySide6.QtGui import QIcon

from editor.core.icons import icon
from model.chart import Chart, Element, State, Transition, Variable
from model.script.syntax.triggers import parse_trigger

KINDS = {
    "chart": ("state-machine", "accent"),
    "state": ("square-rounded-outline", "muted"),
    "scene": ("script-text-outline", "choice"),
    "nested": ("checkbox-multiple-blank-outline", "muted"),
    "parallel": ("view-agenda-outline", "muted"),
    "final": ("record-circle-outline", "muted"),
    "history": ("alpha-h-circle-outline", "muted"),
    "deep_history": ("alpha-h-circle", "muted"),
    "decision": ("rhombus-outline", "muted"),
    "link": ("link-variant", "muted"),
    "event": ("lightning-bolt", "event"),
    "field": ("lightning-bolt-outline", "event"),
    "after": ("timer-outline", "timer"),
    "choice": ("message-reply-outline", "choice"),
    "always": ("arrow-right", "muted"),
    "done": ("flag-checkered", "muted"),
    "variable": ("variable", "active"),
    "setting": ("tune-variant", "active"),
    "variant": ("account-multiple-outline", "active"),
    "enum": ("format-list-bulleted", "timer"),
    "option": ("circle-small", "timer"),
    "query": ("help-circle-outline", "timer"),
    "command": ("play-circle-outline", "timer"),
    "character": ("account", "active"),
    "reading": ("account-eye-outline", "active"),
    "output": ("export", "active"),
    "rule": ("shield-check-outline", "active"),
    "speaker": ("account-voice", "choice"),
    "sticky": ("note-outline", "timer"),
    "conflict": ("source-merge", "error"),
    "line": ("message-text-outline", "muted"),
    "section": ("pound", "accent"),
    "expression": ("emoticon-outline", "choice"),
    "image": ("image-outline", "choice"),
    "sound": ("music-note", "choice"),
    "function": ("function", "muted"),
    "keyword": ("code-tags", "muted"),
}


_SEVERITIES = {
    "error": ("mdi6.alert-circle", "error"),
    "warning": ("mdi6.alert", "warning"),
    "info": ("mdi6.information-outline", "muted"),
}


def severity_icon(severity: str) -> QIcon:
    return icon(*_SEVERITIES[severity])


def kind_icon(kind: str, colour: str = "") -> QIcon:
    name, token = KINDS[kind]
    return icon(f"mdi6.{name}", colour or token)


def element_icon(chart: Chart, element: Element) -> QIcon:
    kind = type(element).__name__.lower()
    if isinstance(element, Transition):
        kind = parse_trigger(element.trigger).kind
    elif isinstance(element, Variable) and element.setting:
        kind = "setting"
    elif isinstance(element, State):
        nested = element.kind == "state" and chart.tree.children(element.id)
        kind = "link" if element.link else "nested" if nested else element.kind
    return kind_icon(kind, getattr(element, "colour", ""))
