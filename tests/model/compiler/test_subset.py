"""The subset that the engine is written in: what it refuses, and that each printer keeps its meaning."""

import subprocess
import textwrap
from importlib.resources import files

import pytest

from exporters.lua.printer import LuaPrinter
from model.compiler.codegen.python_printer import PythonPrinter
from model.compiler.subset.modules import read_modules
from model.compiler.subset.scopes import SubsetError

RECORD = """
class Pair:
    name: str
    count: int = 3
    other: Pair | None = None
    items: list[int] = field(default_factory=list)
"""


def module(body):
    source = f"{RECORD}\ndef work(n: int, text: str) -> str:\n{textwrap.indent(body, '    ')}\n"
    return read_modules({"sample": source}, "")[0]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("x = [each for each in [n]]", "outside the engine's subset"),
        ("x = lambda: n", "outside the engine's subset"),
        ("x = (n, n)", "outside the engine's subset"),
        ("x, y = n, n", "outside the engine's subset"),
        ("x = getattr(text, 'a')", "outside the engine's subset"),
        ("x = len(text)", "outside the engine's subset"),
        ("x = [n][-2:]", "outside the engine's subset"),
        ("x: Any = n", "outside the engine's subset"),
        ("x: dict[Pair, int] = {}", "keyed by text or int"),
        ("raise ValueError", "outside the engine's subset"),
        ("while n > 0: continue", "outside the engine's subset"),
        ("if n: return text", "only a bool can be tested"),
        ("if text: return text", "only a bool can be tested"),
        ("for key in {n: n}: return text", "a map has no order"),
        ("x = [n] == [n]", "compared with `is`"),
        ("x = f'a{1.5}'", "only plain texts and whole numbers"),
        ("x = work(n=1, text='')", "only a record takes arguments by name"),
        ("work = n", "the name of a function"),
        ("x = y", "a local lasts to the end of its block"),
    ],
)
def test_a_construct_outside_the_subset_is_an_error_with_its_line(statement, cause):
    with pytest.raises(SubsetError, match=cause) as raised:
        module(f"if n > 0:\n    y = n\n{statement}")
    assert (raised.value.filename, raised.value.lineno) == ("sample.py", 11)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return f'{-n // 2} {-n % 3} {n - (n - 1)} {-(n + 1) * 2}'", "-4 2 1 -16"),
        ("x = [n, 8, 9]\nreturn f'{x[0]} {x[-1]} {x[len(x) - 2]} {len(x[1:])} {x[::-1][0]}'", "7 9 8 2 9"),
        ("x = [n]\nx.insert(0, 1)\nx.extend([2])\nreturn f'{x.pop(1)} {x[1]} {len(x + x)}'", "7 2 4"),
        ("x = {'a': False}\nreturn 'no' if x.get('a', True) or 'a' not in x else 'yes'", "yes"),
        ("x = False if n > 0 else True\nreturn 'no' if x else 'yes'", "yes"),
        ("x = {0: 1, 2: 3}\nx.pop(2, None)\nfor k in sorted(x):\n    text += f'<{k}>'\nreturn text", "t<0>"),
        ("for i in range(2, 9):\n    if i > 3:\n        break\n    text = f'{text}{i}'\nreturn text", "t23"),
        ("a = Pair('a')\na.items.append(n)\nreturn f'{a.count} {len(Pair(name=text).items)}'", "3 0"),
        ("x: list[str] = []\nreturn ','.join([text] * 2) if not x and 0 < n <= 7 else ''", "t,t"),
    ],
)  # fmt: skip
def test_each_language_gives_what_python_does(body, expected):
    definitions = module(body).definitions

    def printed(printer):
        return "\n".join(line for each in definitions for line in printer.definition(each))

    exec(printed(PythonPrinter()), python := {})
    assert python["work"](7, "t") == expected
    primitives = files("exporters.lua").joinpath("primitives.lua").read_text("utf-8")
    program = f"{primitives}\n{printed(LuaPrinter())}\nio.write(work(7, 't'))"
    for lua in ("lua5.1", "lua5.4", "luajit"):
        assert subprocess.check_output([lua, "-"], input=program, text=True) == expected, lua
