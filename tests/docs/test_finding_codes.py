import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = (
    "model/checks",
    "model/explorer",
    "model/compiler",
    "model/project",
    "model/checks/saves",
    "model/dialogue/translation",
)
CODE_PLACES = {"Finding": 0, "ChartDiagnostic": 0, "scene_finding": 1}
_CODE = re.compile(r"[a-z]+(-[a-z]+)*")


def codes_in(file):
    """The code of each finding that is made, and the values of a `code` that is picked."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        name = getattr(getattr(node, "func", None), "id", "")
        if node.__class__ is ast.Call and name in CODE_PLACES and node.args:
            code = node.args[CODE_PLACES[name]]
            yield from (each.value for each in ast.walk(code) if isinstance(each, ast.Constant))
        elif isinstance(node, ast.Constant) and re.fullmatch(
            r"(search|save)-[a-z-]+|[a-z]+-(translation|rule)|translation-file|fault", str(node.value)
        ):
            yield node.value


def test_the_manual_lists_every_code():
    files = [ROOT / "editor/cli/check.py", *(each for x in SOURCES for each in (ROOT / x).glob("*.py"))]
    codes = {code for file in files for code in codes_in(file) if _CODE.fullmatch(str(code))}
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/checks.md").read_text("utf-8"), re.MULTILINE)
    listed = {code for row in rows for code in re.findall(r"`([a-z][a-z-]*)`", row)}
    assert listed == codes
