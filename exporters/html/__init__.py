"""`--to html`: one page that plays a chart offline, on the JavaScript export."""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from exporters.html.controls import controls_of
from exporters.html.diagram import MOST_STATES, diagram_of
from exporters.html.pictures import pictures_of
from exporters.js.chart_module import class_expression
from exporters.js.runtime import engine_source
from exporters.targets import GENERATED, Export, Job

_SCRIPTS = ("run.js", "dom.js", "story.js", "controls.js", "diagram.js", "page.js")
# These would end a script element, or hide its end. They occur only in texts and comments.
_MARKUP = re.compile(r"<(?=/|!--)")


def export(job: Job) -> Export:
    program = job.program
    pictures = pictures_of(program, job.path)
    omissions = [*job.unusable_translations, *pictures.omissions]
    is_drawn = len(job.chart.states) <= MOST_STATES
    if not is_drawn:
        omissions.append(f"The page has no view of the chart, which has over {MOST_STATES:,} states.")
    data = controls_of(job.resolved, program) | {"pictures": pictures.data}
    parts = [
        # The engine has its own scope, as some of its names are also the browser's.
        f"const Chart = (() => {{\n{engine_source()}\nreturn {class_expression(program)};\n}})();",
        f"const PLAYABLE = JSON.parse({json.dumps(json.dumps(data))});",
        *map(_source, _SCRIPTS),
    ]
    script, style = _MARKUP.sub(r"\\x3c", "\n".join(['"use strict";', *parts])), _source("page.css")
    page = Template(_source("page.html")).substitute(
        generated=GENERATED,
        title=escape(program.key.replace("_", " ").capitalize()),
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}",
        style=style,
        diagram=diagram_of(job.chart) if is_drawn else "",
        script=script,
    )
    return Export({f"{program.key}.html": page.encode()}, omissions=omissions)


def _source(name: str) -> str:
    return files("exporters.html").joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
