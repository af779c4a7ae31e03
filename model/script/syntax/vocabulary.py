"""The keywords, operators and built-in functions of the script language."""

import ast
from typing import Literal, TypeGuard

ArithmeticOperator = Literal["+", "-", "*", "/", "//", "%", "**"]
ComparisonOperator = Literal["==", "!=", "<", "<=", ">", ">="]
FunctionName = Literal[
    "abs", "min", "max", "floor", "round", "text", "chance", "random", "active", "visits", "elapsed",
    "elapsed_seconds",
    "sqrt", "clamp", "lerp",
]  # fmt: skip
VariantOrder = Literal["sequence", "cycle", "shuffle"]
DirectionVerb = Literal["background", "show", "hide", "music", "sound"]

ARITHMETIC: dict[type[ast.AST], ArithmeticOperator] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
}  # fmt: skip
COMPARISONS: dict[type[ast.AST], ComparisonOperator] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
}  # fmt: skip
FUNCTIONS: dict[FunctionName, str] = {
    "abs": "abs(x)", "min": "min(a, b)", "max": "max(a, b)", "floor": "floor(x)",
    "round": "round(x) or round(x, 2)",
    "sqrt": "sqrt(x)", "clamp": "clamp(x, low, high)", "lerp": "lerp(a, b, t)",
    "text": "text(x)", "chance": "chance(0.5)", "random": "random(1, 6)", "active": 'active("State")',
    "visits": 'visits("State")', "elapsed": "elapsed()", "elapsed_seconds": "elapsed_seconds()",
}  # fmt: skip
"""Each built-in function, with an example of a call."""
YIELDING_FUNCTIONS = frozenset({"elapsed_seconds", "sqrt", "clamp", "lerp"})
"""Charts may have a query or a command by one of these names. A query then hides the function."""
TIME_STEP = "dt"
"""The seconds in one tick. A variable by this name hides it."""
EXPRESSION_KEYWORDS = frozenset({"if", "else", "and", "or", "not", "in", "true", "false", "event"})
STATEMENT_STARTS = (
    "if ", "elif ", "raise ", "broadcast ", "cancel ",
    "log ", "else:", "sequence:", "cycle:", "shuffle:",
)  # fmt: skip
"""What completion offers at the start of a line."""


def is_function(name: str) -> TypeGuard[FunctionName]:
    return name in FUNCTIONS
