"""Results that are kept in the store, and used again for as long as their traces hold."""

import os
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_type_hints

from pydantic import TypeAdapter

from model.errors import InputError
from model.storage.cache.store import Entry
from model.storage.cache.tracing import (
    Query,
    Trace,
    current_snapshot,
    or_error,
    question_for,
    tracing,
    unless_error,
)

P = ParamSpec("P")
T = TypeVar("T")


class Results(Generic[T]):
    """One kind of result, by its arguments. Outside a snapshot nothing is kept."""

    def __init__(self, name: str, kind: Callable[[], Any]) -> None:
        """`kind` gives the results' type, which pydantic must be able to make from JSON."""
        self._name, self._kind = name, kind

    def recall(self, *arguments: object) -> tuple[T | InputError] | None:
        """The result in a tuple, since it may itself be None."""
        snapshot, question = current_snapshot(), self._question(arguments)
        if snapshot is None or snapshot.store is None or question is None:
            return None
        store = snapshot.store
        entry = store.in_memory.get(question)
        if not (entry and snapshot.holds(entry.trace)):
            # Another process may have done it since.
            if not ((entry := store.read(question)) and snapshot.holds(entry.trace)):
                return None
            store.keep(question, entry)
        try:
            return (self._value_of(entry),)
        except ValueError:  # Pydantic refuses a text that has a file name's undecodable bytes.
            return None

    def work_out(self, arguments: tuple[object, ...], work: Callable[[], T]) -> T:
        """Keeps what `work` gives, or the `InputError` that it raises."""
        snapshot, question = current_snapshot(), self._question(arguments)
        if snapshot is None or snapshot.store is None or question is None:
            return work()
        trace: Trace = {}
        with tracing(trace):
            result = or_error(work)
        snapshot.store.write(question, list(trace), result if isinstance(result, InputError) else [result])
        return unless_error(result)

    def _question(self, arguments: tuple[object, ...]) -> str | None:
        # Traces alone would keep projects apart, but then those with the same names would share one entry.
        is_relative = any(isinstance(each, Path) and not each.is_absolute() for each in arguments)
        return question_for(self._name, (*arguments, os.getcwd()) if is_relative else arguments)

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind())

    def _value_of(self, entry: Entry) -> T | InputError:
        if isinstance(entry.value, dict):
            return InputError(**entry.value)
        return self._adapter.validate_python(entry.value[0])


class Task(Generic[P, T]):
    """A decorator, for a function whose result is kept. It takes and gives what a `Query` does.

    All that it learns of the disk must come from queries and `read_bytes`.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        self.function = cast(Callable[..., T], function)
        self.__module__ = function.__module__
        name = f"{function.__module__}:{function.__name__}"
        self.results = Results[T](name, lambda: get_type_hints(function)["return"])

    def __reduce__(self) -> str:
        return self.function.__name__

    def __call__(self, *arguments: P.args, **options: P.kwargs) -> T:
        return self.result_for(arguments)

    def result_for(self, arguments: tuple[Any, ...]) -> T:
        if known := self.results.recall(*arguments):
            return unless_error(known[0])
        return self.results.work_out(arguments, lambda: self.function(*arguments))


class KeptQuery(Query[P, T]):
    """A decorator, for a query that is slow, such as one that reads a chart."""

    def __init__(self, function: Callable[P, T]) -> None:
        super().__init__(function)
        self._task = Task(function)
        self.results = self._task.results

    def evaluate(self, arguments: tuple[Any, ...]) -> T:
        return self._task.result_for(arguments)
