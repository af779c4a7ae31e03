"""Declares a name from inside a script, and asks on the spot for what the script cannot tell."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit

from editor.assist.declaration_offers import DeclarationOffer, Role, TypedScript
from editor.core.workspace import Workspace
from editor.widgets.prompt import Prompt
from model.chart import Command, Query, Variable
from model.chart.ids import new_id
from model.edits.declarations import set_owner
from model.edits.tuning import add_setting
from model.errors import InputError
from model.script.inference.argument_names import GUESSES
from model.script.naming import check_name
from model.script.typed_values import parse_value
from model.wording import counted

_ROLES = {
    "setting": "A setting, to tune",
    "game variable": "A variable that the game owns",
    "variable": "A variable of this character",
}


class Declaring:
    """A declaration and the answer about it are one undo step, which joins `run` if there is one."""

    def __init__(self, workspace: Workspace, origin: QPlainTextEdit, run: str = "") -> None:
        self._workspace, self._document = workspace, workspace.document
        self._origin, self._run = origin, run or new_id()

    def take(self, script: TypedScript, offer: DeclarationOffer) -> None:
        before = self._document.chart
        self._document.edit("Declare", script.declare(offer), run=self._run)
        after = self._document.chart
        for table in ("variables", "queries", "commands"):
            for key in getattr(after, table).keys() - getattr(before, table).keys():
                match after.find(key):
                    case Variable(type="int" | "float" | "text") as new if offer.role != "variable":
                        self._ask_for_value(new, offer.role)
                    case Query() | Command() as new if any(x.name in GUESSES for x in new.parameters):
                        self._ask_for_argument_names(new)

    def make_setting(self, number: str, replace: Callable[[str], object]) -> None:
        """Asks for a name, and has `replace` put it in the place of a number, which becomes its default."""

        def answer(name: str) -> None:
            if name := name.strip():
                default = parse_value("float" if "." in number else "int", number)
                assert isinstance(default, int | float)
                chart, _ = add_setting(self._document.chart, name, default, self._document.context.shared)
                self._document.edit("Add Setting", chart, run=self._run)
                replace(name)

        question = f"Make {number} a setting called"
        Prompt(self._workspace, self._origin, question, answer).open(placeholder="A name, such as sight")

    def _ask_for_value(self, variable: Variable, role: Role) -> None:
        def answer(text: str) -> None:
            chart, kind = self._document.chart, variable.type
            if variable.id not in chart.variables:
                return
            kind = "float" if kind == "int" and "." in text else kind
            new = variable.but(type=kind, default=parse_value(kind, text), setting=prompt.option == "setting")
            is_games = prompt.option == "game variable"
            chart = set_owner(chart, new, None, is_games, self._document.context.shared)
            self._document.edit("Declare", chart, run=self._run)

        prompt = Prompt(self._workspace, self._origin, f"{variable.name} starts as", answer, _ROLES)
        prompt.options[role].setChecked(True)
        prompt.open(placeholder="An empty text" if variable.type == "text" else "0")

    def _ask_for_argument_names(self, function: Query | Command) -> None:
        def answer(text: str) -> None:
            chart, names = self._document.chart, text.replace(",", " ").split()
            if chart.find(function.id) != function:
                return
            if len(names) != len(function.parameters):
                raise InputError(f"Type {counted(len(function.parameters), 'name')}.")
            named = tuple(x.but(name=name) for x, name in zip(function.parameters, names, strict=True))
            chart = chart.put(function.but(parameters=named))
            for each in named:
                check_name(chart, each)
            self._document.edit("Declare", chart, run=self._run)

        question = f"Name what {function.name} is given"
        Prompt(self._workspace, self._origin, question, answer).open(
            ", ".join(each.name for each in function.parameters)
        )
