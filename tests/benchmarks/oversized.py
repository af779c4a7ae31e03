"""Files that a reader must refuse: just past each limit, or as large as allowed and wrong at the very end."""

import io
import json
import zipfile
from collections.abc import Callable
from typing import NamedTuple

from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from model import limits
from model.storage.spreadsheets.workbook import xlsx_bytes

_HEADER = "From,To,Event,Guard\n"
_SHEET_HEADER = "id,speaker,text,context,note,version\n"
_SNAPSHOT = {"format": 1, "chart": "npc", "shape": "", "clock": 0, "chance": 1, "states": [["a"]]}
_SNAPSHOT |= {name: {} for name in ("variables", "history", "visits", "elapsed", "used", "rolls")}
_SNAPSHOT |= {name: [] for name in ("spent", "timers", "cues", "choices")}


class Case(NamedTuple):
    reader: str
    what: str
    content: Callable[[], str | bytes]
    cause: str
    """A part of what the refusal must say."""


def chart(**content):
    return json.dumps({"format": 1, "initial": "a", "states": [{"id": "a", "name": "A"}], **content})


def _states(count):
    return [{"id": f"s{n}", "name": f"State {n}"} for n in range(count)]


def _arrows(count, states):
    ends = [(f"s{n % states}", f"s{(n + 1) % states}") for n in range(count)]
    return [{"id": f"t{n}", "source": a, "targets": [b], "trigger": "go"} for n, (a, b) in enumerate(ends)]


def _largest_chart():
    states, arrows = _states(limits.STATES), _arrows(limits.TRANSITIONS, limits.STATES)
    spare = (limits.CHART_PARTS - 2 * (len(states) + len(arrows))) // len(states)
    for state in states:
        state["enter"] = ["gold += 1"] * spare
    boxes = {each["id"]: {"x": 0, "y": 0, "width": 150, "height": 60} for each in states}
    bends = {each["id"]: {"points": [[1, 2]]} for each in arrows}
    bends[arrows[-1]["id"]] = {"label": 7}
    return chart(states=states, transitions=arrows, boxes=boxes, bends=bends)


def _nested_chart(depth):
    states = _states(depth)
    return chart(states=[each | {"parent": f"s{n - 1}" if n else None} for n, each in enumerate(states)])


def _project(count, last):
    tables = ("speakers", "variables", "events", "queries", "commands")
    content = {each: [{"id": f"{each}{n}", "name": f"name{n}"} for n in range(count)] for each in tables}
    content["commands"][-1] |= last
    return json.dumps({"format": 1, **content})


def _scenario(lines, last):
    steps = ['send hit(damage = {}, by = "a rat")', "    says Guard: That makes {}.", "    now health = {}"]
    body = (steps[n % 3].format(n) for n in range(lines - 3))
    return "\n".join(["cuechart scenario 1", "start", *body, last])


def _recording(count, last):
    entries = [{"send": "e1", "name": "hit", "fields": {"f": n}} for n in range(count - 1)]
    return json.dumps({"recording": 1, "snapshot": _SNAPSHOT, "entries": [*entries, last]})


def _snapshot(count, last):
    choices = [{"id": f"t{n}", "stamp": "", "offered": True, "values": {}} for n in range(count - 1)]
    counts = {f"s{n}": 1 for n in range(count)}
    tables = dict.fromkeys(("variables", "visits", "elapsed", "used"), counts)
    return json.dumps(_SNAPSHOT | tables | {"choices": [*choices, last]})


def _table(rows, last):
    states = limits.STATES - 2
    body = (f"S{n % states},S{(n + 1) % states},go,gold > {n}\n" for n in range(rows - 1))
    return _HEADER + "".join(body) + last


def _sheet(rows, last):
    return _SHEET_HEADER + "".join(f"l{n},Guard,This is line {n}.,A,,\n" for n in range(rows - 1)) + last


def _workbook(header, rows, **endings):
    """Spelled directly, since openpyxl would take a minute. `endings` go last in those elements."""
    empty, output = xlsx_bytes("Lines", [header], [9] * len(header)), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(empty)) as old, zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for tag, inside in {"sheetData": rows, **endings}.items():
                text = text.replace(f"</{tag}>", f"{inside}</{tag}>")
            new.writestr(name, text)
    return output.getvalue()


def _echoing_workbook():
    """Each cell names the same long text."""
    row = "<row>" + '<c t="s"><v>0</v></c>' * 9 + "</row>"
    listed = f'<Override PartName="/texts.xml" ContentType="{SHARED_STRINGS}"/>'
    output = io.BytesIO(_workbook(["id", "text"], row * (limits.WORKBOOK_ELEMENTS // 20), Types=listed))
    with zipfile.ZipFile(output, "a") as archive:
        archive.writestr("texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{"x" * 60_000}</t></si></sst>')
    return output.getvalue()


def _repeating_workbook():
    """Each worksheet is the same part, with one row at the very bottom."""
    sheets = "".join(f'<sheet name="s{n}" sheetId="{n}" r:id="rId1"/>' for n in range(2, 90))
    return _workbook(["id", "text"], f'<row r="{limits.TABLE_LINES}"><c><v>1</v></c></row>', sheets=sheets)


def _row(*cells):
    return "<row>" + "".join(f'<c t="str"><v>{each}</v></c>' for each in cells) + "</row>"


def _largest_workbook():
    rows = min(limits.TABLE_ROWS, (limits.WORKBOOK_ELEMENTS - 1000) // 9) - 1
    body = "".join(_row(f"l{n}", "Guard", f"This is line {n}.", "A") for n in range(rows))
    return _workbook(["id", "speaker", "text", "context"], body + _row("l", "", "x" * 70_000))


def _scxml(inside):
    return f'<scxml xmlns="http://www.w3.org/2005/07/scxml">{inside}</scxml>'


def _largest_scxml(last):
    arrows = limits.SCXML_ELEMENTS // limits.STATES - 1
    arrow = '<transition event="go" target="s0"/>'
    return _scxml(
        "".join(f'<state id="s{n}">{arrow * arrows}</state>\n' for n in range(limits.STATES - 1)) + last
    )


def _translation(last):
    entry = '\n#. Guard, in A\nmsgctxt "l{0}"\nmsgid "This is line {0}."\nmsgstr "Ligne {0}."\n'.format
    return 'msgid ""\nmsgstr ""\n' + "".join(map(entry, range(limits.TRANSLATION_LINES // 5 - 2))) + last


def _too_large():
    return chart(note=" " * limits.FILE_BYTES)


_READERS = ("chart", "project", "scenario", "snapshot", "table", "SCXML", "sheet", "translation")
PAST = [
    *(Case(each, "size", _too_large, "32 MiB") for each in (*_READERS, "clipboard", "pasted table", "draft")),
    Case("chart", "commas", lambda: chart(states=[0] * limits.JSON_MARKS), "commas"),
    Case("chart", "empty lists", lambda: chart(states=[[]] * (limits.JSON_MARKS // 2 - 9)), "past"),
    Case("chart", "states", lambda: chart(states=_states(limits.STATES + 1)), "past"),
    Case("chart", "arrows", lambda: chart(transitions=_arrows(limits.TRANSITIONS + 1, 9)), "past"),
    Case("chart", "nesting", lambda: _nested_chart(limits.NESTING + 1), "64 levels"),
    Case(
        "chart", "parts", lambda: chart(states=[{"name": "A", "enter": "\n" * limits.CHART_PARTS}]), "lines"
    ),
    Case("chart", "text", lambda: chart(note="x" * (limits.TEXT_BYTES + 1)), "65,536"),
    Case("project", "declarations", lambda: _project(limits.STATES + 1, {}), "past"),
    Case("clipboard", "states", lambda: chart(states=_states(limits.STATES + 1)), "past"),
    Case("draft", "states", lambda: chart(states=_states(limits.STATES + 1)), "past"),
    Case("scenario", "lines", lambda: _scenario(limits.SCENARIO_LINES + 1, "tick"), "lines"),
    Case("scenario", "line", lambda: _scenario(3, "in " + "a" * limits.SCENARIO_LINE_LENGTH), "longer"),
    Case("scenario", "commas", lambda: _scenario(3, "in " + "a," * (limits.SCENARIO_COMMAS + 1)), "commas"),
    Case("scenario", "ticks", lambda: _scenario(3, f"tick {limits.TICKS + 1}"), "whole number"),
    Case("snapshot", "list", lambda: _snapshot(limits.LIST_ENTRIES + 1, {}), "past"),
    Case("recording", "entries", lambda: _recording(limits.RECORDING_ENTRIES + 1, {"tick": 1}), "entries"),
    Case("table", "rows", lambda: _table(limits.TABLE_ROWS + 1, "A,B,go"), "more rows"),
    Case("table", "empty rows", lambda: _HEADER + "\n" * limits.TABLE_LINES + "A,B,go", "more rows"),
    Case("table", "columns", lambda: _HEADER + "a," * limits.TABLE_COLUMNS + "a", "more cells"),
    Case(
        "table",
        "cells",
        lambda: _HEADER + ('"a",' * 99 + '"a"\n') * (limits.TABLE_CELLS // 100),
        "more cells",
    ),
    Case(
        "table",
        "lines",
        lambda: "From,To,Event,Action\n" + ('A,B,go,"' + "n = 1\n" * 9 + '"\n') * 49_000,
        "lines",
    ),
    Case("table", "cell", lambda: _HEADER + "A,B," + "x" * (limits.TEXT_BYTES + 1), "65,536"),
    Case(
        "table",
        "states",
        lambda: _HEADER + "".join(f"{n},{n}.,go\n" for n in range(limits.STATES // 2 + 1)),
        "states",
    ),
    Case(
        "table",
        "rows, not UTF-8",
        lambda: (_HEADER + f"{'Zoë is not at home. ' * 30},b,c\n" * (limits.TABLE_ROWS + 1)).encode("cp1252"),
        "rows",
    ),
    Case("pasted table", "rows", lambda: _table(limits.TABLE_ROWS + 1, "A,B,go"), "more rows"),
    Case("sheet", "rows", lambda: _sheet(limits.TABLE_ROWS + 1, "l,,Hm."), "more rows"),
    Case("sheet", "xlsx, packed 1,000 to 1", lambda: _workbook(["id", "text"], " " * 2**28), "unpacks"),
    Case(
        "sheet", "xlsx rows", lambda: _workbook(["id", "text"], _row("a") * (limits.TABLE_ROWS + 1)), "rows"
    ),
    Case(
        "sheet", "xlsx cells", lambda: _workbook(["id", "text"], "<c/>" * limits.WORKBOOK_ELEMENTS), "cells"
    ),
    Case("sheet", "xlsx, one text in every cell", _echoing_workbook, "unpacks"),
    Case("sheet", "xlsx, one worksheet many times", _repeating_workbook, "rows"),
    Case(
        "sheet", "xlsx, a long tag", lambda: _workbook(["id", "text"], f"<row a='{'x' * 2**24}'/>"), "longer"
    ),
    Case("SCXML", "states", lambda: _scxml("<state/>" * (limits.STATES + 1)), "more states"),
    Case("SCXML", "elements", lambda: _scxml("<log/>" * limits.SCXML_ELEMENTS), "more elements"),
    Case(
        "SCXML",
        "arrows",
        lambda: _scxml(f"<state>{'<transition/>' * (limits.TRANSITIONS + 1)}</state>"),
        "limit",
    ),
    Case(
        "SCXML",
        "attributes",
        lambda: _scxml('<log a="" b="" c=""/>' * (limits.SCXML_ATTRIBUTES // 3 + 1)),
        "attributes",
    ),
    Case("SCXML", "lines", lambda: _scxml("\n" * (limits.SCXML_LINES + 1)), "more lines"),
    Case(
        "SCXML",
        "nesting",
        lambda: _scxml("<state><transition/></state>" * 49_000 + "<state>" * 65 + "</state>" * 65),
        "64 levels",
    ),
    Case("translation", "lines", lambda: "\n" * (limits.TRANSLATION_LINES + 1), "more lines"),
    Case("translation", "line", lambda: _translation("#" * (limits.TRANSLATION_LINE_BYTES + 1)), "longer"),
]
WRONG_AT_THE_END = [
    Case("chart", "a wrong value", _largest_chart, "label"),
    Case("project", "a wrong value", lambda: _project(limits.STATES, {"note": 1}), "note"),
    Case("scenario", "a misplaced line", lambda: _scenario(limits.SCENARIO_LINES, "seed 1"), "must come"),
    Case("snapshot", "a wrong value", lambda: _snapshot(limits.LIST_ENTRIES, {}), "damaged"),
    Case("recording", "a wrong value", lambda: _recording(limits.RECORDING_ENTRIES, {"tick": -1}), "damaged"),
    Case("table", "an open quote", lambda: _table(limits.TABLE_ROWS, 'A,B,"go'), "never closed"),
    Case("table", "a wrong guard", lambda: _table(limits.TABLE_ROWS, "A,B,go,gold >"), "Guard"),
    Case("sheet", "an open quote", lambda: _sheet(limits.TABLE_ROWS, 'l,,"Hm.'), "never closed"),
    Case("sheet", "xlsx, a long cell", _largest_workbook, "65,536"),
    Case("SCXML", "a repeated id", lambda: _largest_scxml('<state id="s0"/>'), "also used"),
    Case("translation", "an open quote", lambda: _translation('msgid "a'), "double quotes"),
    Case(
        "translation",
        "a repeated entry",
        lambda: _translation('\nmsgctxt "l0"\nmsgid "This is line 0."\nmsgstr ""'),
        "repeats",
    ),
]
