"""Records what a computation depends on, as the verifying traces of a build system do.

A *query* is a function that looks at the disk. A *trace* lists the queries that a computation asked, each
with a digest of its answer, and the result is good for as long as they all give those answers. What a query
asks in its turn is not in the trace, so a narrow query shields its callers from changes that leave its answer
alone.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from functools import lru_cache, update_wrapper
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, cast

from model.errors import InputError

if TYPE_CHECKING:
    from model.storage.cache.store import Store

P = ParamSpec("P")
T = TypeVar("T")
Dependency = tuple[str, str]
"""A question, which is a query's name and arguments as JSON, and the digest of its answer."""
Trace = dict[Dependency, None]
"""An ordered set. One that has two answers to a question, since a file changed meanwhile, never holds."""
_NEVER: Dependency = ("", "")
_SHORT = 40
"""An answer of at most this length stands for itself."""
_OUR_PACKAGES = ("model.", "exporters.")

_trace: ContextVar[Trace | None] = ContextVar("trace", default=None)
_snapshot: ContextVar[Snapshot | None] = ContextVar("snapshot", default=None)
_parsed, _path = lru_cache(maxsize=32_768)(json.loads), lru_cache(maxsize=16_384)(Path)
"""The window checks the same traces after each edit."""
_queries: dict[str, Query[..., Any]] = {}


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _plain(value: Any) -> object:
    if isinstance(value, Path):
        return str(value)
    if isinstance(value, set | frozenset):
        return sorted(value)
    if isinstance(value, InputError):
        return {"cause": value.cause, "file": value.file, "place": value.place}
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    raise TypeError(f"{type(value).__name__} is not plain data")


to_json = json.JSONEncoder(default=_plain, separators=(",", ":")).encode
"""The same text for the same value, in any process."""


class _Answer:
    __slots__ = ("_dependency", "question", "value")

    def __init__(self, question: str, value: object) -> None:
        self.question, self.value = question, value
        self._dependency: Dependency | None = None

    @property
    def dependency(self) -> Dependency:
        if self._dependency is None:
            text = to_json(self.value)
            self._dependency = self.question, text if len(text) <= _SHORT else digest_of(text.encode())
        return self._dependency


class Snapshot:
    """One view of the files, for one command or one background job. In it, each query is asked only once."""

    def __init__(self, library: object, store: Store | None) -> None:
        self.library, self.store = library, store
        self.answers: dict[str, _Answer] = {}
        self.answers_by_call: dict[tuple[object, ...], _Answer] = {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        token = _snapshot.set(self)
        try:
            yield
        finally:
            _snapshot.reset(token)

    def holds(self, trace: Sequence[Dependency]) -> bool:
        """In order, so that nothing is asked which the computation itself would no longer ask."""
        if _NEVER in trace:
            return False
        for dependency in trace:
            if (answer := self.answers.get(dependency[0])) is None:
                name, *arguments = _parsed(dependency[0])
                if (query := _query_called(name)) is None:
                    return False
                answer = query.answer(decoded(arguments), dependency[0])
            if answer is None or answer.dependency != dependency:
                return False
        return True


def in_a_snapshot() -> AbstractContextManager[None]:
    """The present one, or else a new one that keeps nothing afterwards."""
    return nullcontext() if _snapshot.get() else Snapshot(None, None).entered()


def current_snapshot() -> Snapshot | None:
    return _snapshot.get()


def _query_called(name: str) -> Query[..., Any] | None:
    if name not in _queries and name.startswith(_OUR_PACKAGES):
        import_module(name.partition(":")[0])
    return _queries.get(name)


class _ForeignArgumentError(Exception):
    """An argument that a question cannot hold, such as a library other than the snapshot's."""


def encoded(value: object) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Path):
        return {"path": str(value)}
    if isinstance(value, tuple):
        return [encoded(each) for each in value]
    if (snapshot := _snapshot.get()) and value is snapshot.library:
        return {}
    raise _ForeignArgumentError


def decoded(value: Any) -> Any:
    if isinstance(value, list):
        return tuple([decoded(each) for each in value])
    if isinstance(value, dict):
        return _path(value["path"]) if value else cast(Snapshot, _snapshot.get()).library
    return value


def question_for(name: str, arguments: tuple[object, ...]) -> str | None:
    try:
        return to_json([name, *encoded(arguments)])
    except _ForeignArgumentError:
        return None


class Query(Generic[P, T]):
    """A decorator. The function writes nothing, and gives plain data or raises `InputError`.

    It takes texts, numbers, paths, tuples of those and a `Library`, by position. Answers are shared, so
    callers must not change them.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        update_wrapper(self, function)
        self.name, self.function = f"{function.__module__}:{function.__name__}", function
        _queries[self.name] = self

    def __call__(self, *arguments: P.args, **options: P.kwargs) -> T:
        trace = _trace.get()
        answer = None if trace is None and _snapshot.get() is None else self.answer(arguments)
        if answer is None:
            return self.function(*arguments, **options)
        if trace is not None:
            trace[answer.dependency] = None
        return unless_error(cast(T | InputError, answer.value))

    def __reduce__(self) -> str:
        return self.function.__name__

    def answer(self, arguments: tuple[Any, ...], question: str | None = None) -> _Answer | None:
        snapshot = _snapshot.get()
        if snapshot and (known := snapshot.answers_by_call.get((self, arguments))):
            return known
        if (question := question or question_for(self.name, arguments)) is None:
            return None
        token = _trace.set(None)
        try:
            answer = _Answer(question, or_error(lambda: self.evaluate(arguments)))
        finally:
            _trace.reset(token)
        if snapshot:
            snapshot.answers[question] = snapshot.answers_by_call[self, arguments] = answer
        return answer

    def evaluate(self, arguments: tuple[Any, ...]) -> T:
        return cast(Callable[..., T], self.function)(*arguments)

    def afresh(self, *arguments: P.args, **options: P.kwargs) -> T:
        """Not from the snapshot, for what is remembered beyond it."""
        with tracing(None):
            value = self.function(*arguments, **options)
        self.note(arguments, value)
        return value

    def note(self, arguments: tuple[object, ...], value: T | InputError) -> None:
        """For a computation that found the answer for itself."""
        if (trace := _trace.get()) is not None and (question := question_for(self.name, arguments)):
            trace[_Answer(question, value).dependency] = None

    def foresee(self, arguments: tuple[object, ...], value: T) -> None:
        """For a computation that has changed the answer, and would give the same result if it ran again."""
        question = question_for(self.name, arguments)
        if (snapshot := _snapshot.get()) and question:
            snapshot.answers[question] = snapshot.answers_by_call[self, arguments] = _Answer(question, value)
        if (trace := _trace.get()) is not None:
            for dependency in [each for each in trace if each[0] == question]:
                del trace[dependency]
            self.note(arguments, value)


@contextmanager
def tracing(trace: Trace | None) -> Iterator[None]:
    token = _trace.set(trace)
    try:
        yield
    finally:
        _trace.reset(token)


def is_tracing() -> bool:
    return _trace.get() is not None


def depend_on(dependencies: Iterable[Dependency]) -> None:
    if (trace := _trace.get()) is not None:
        trace.update(dict.fromkeys(dependencies))


def never_reuse() -> None:
    """Says that the present computation must run again next time, whatever has changed."""
    depend_on([_NEVER])


def or_error(work: Callable[[], T]) -> T | InputError:
    try:
        return work()
    except InputError as error:
        return InputError(error.cause, error.file, error.place)


def unless_error(found: T | InputError) -> T:
    if isinstance(found, InputError):
        raise InputError(found.cause, found.file, found.place)
    return found
