"""Checks words once for all that have the same tags. In a whole game, most differ only between the tags."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from model.script.scope import Names, Scope
from model.script.syntax.words import parse_words

P = ParamSpec("P")
T = TypeVar("T")
_SIMPLE_TAG = re.compile(r"""(\{[^{}"'\\]+\})""")


def skeleton_of(words: str) -> str:
    """Words that check alike, with `x` for each stretch of text. Any with unusual braces are unchanged."""
    parts = _SIMPLE_TAG.split(words)
    if words.count("{") + words.count("}") != len(parts) - 1:
        return words
    parts[::2] = ["x" if each.strip() else each for each in parts[::2]]
    return "".join(parts)


def once_per_scope(function: Callable[Concatenate[Scope, P], T]) -> Callable[Concatenate[Scope, P], T]:
    """Keeps results for as long as their chart's `Names` lives.

    The arguments go by position, and those that are texts are words. A result must not refer to the scope.
    """
    kept: WeakKeyDictionary[Names, dict[Hashable, T]] = WeakKeyDictionary()

    @wraps(function)
    def remembering(scope: Scope, /, *arguments: P.args, **options: P.kwargs) -> T:
        results, variables = kept.setdefault(scope.names, {}), scope.names.owned
        # Words that name only the chart's own variables check alike in all of its states.
        is_anywhere = (
            variables.keys() <= {None} and _values_named(arguments) <= variables.get(None, {}).keys()
        )
        key = arguments if is_anywhere else (scope.state, scope.events, arguments)
        if key not in results:
            results[key] = function(scope, *arguments, **options)
        return results[key]

    return remembering


@lru_cache(maxsize=1024)
def _values_named(arguments: tuple[object, ...]) -> frozenset[str]:
    texts = (each for each in arguments if isinstance(each, str))
    return frozenset(piece.text for text in texts for piece in parse_words(text) if piece.kind == "value")
