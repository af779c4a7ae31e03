"""The static findings of many charts, each checked again only when what it depends on has changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from model.checks.finding import Finding, Severity
from model.errors import InputError
from model.project.loader import load_context
from model.storage.cache.batch import Batch, Progress
from model.storage.cache.results import Task
from model.storage.library import Library, keys_of


class _KeptFinding(NamedTuple):
    code: str
    element: str
    message: str
    severity: Severity
    intended: bool
    line: str
    line_number: int | None


def check_charts(
    batch: Batch, paths: Sequence[Path], progress: Progress | None = None
) -> Iterator[list[Finding] | InputError]:
    """For each in order, its findings without their fixes, or why it cannot be read."""
    calls = [(batch.library, each.absolute()) for each in paths]
    for path, found in zip(paths, batch.map(_findings_of, calls, progress), strict=True):
        yield found.about(path) if isinstance(found, InputError) else [Finding(**x._asdict()) for x in found]


def project_problems(
    batch: Batch, root: Path, paths: Sequence[Path], progress: Progress | None = None
) -> dict[Path, list[Finding]]:
    """The errors and warnings of each chart, with those that share a key."""
    from model.checks.project_checks import duplicate_key_findings

    problems = {}
    for path, found in zip(paths, check_charts(batch, paths, progress), strict=True):
        if isinstance(found, InputError):
            found = [Finding("unreadable", "", str(found.about(path.name)), "error")]
        problems[path] = [each for each in found if each.severity != "info"]
    library = cast(Library, batch.library)
    for path, finding in duplicate_key_findings(root, list(keys_of(batch, paths)), library).items():
        problems[path].insert(0, finding)
    return problems


@Task
def _findings_of(library: Library, path: Path) -> list[_KeptFinding]:
    from model.checks.chart_checks import check_chart

    chart = library.named_chart(path)
    findings = check_chart(chart, load_context(chart, path, library), library=library)
    return [_KeptFinding._make(getattr(each, name) for name in _KeptFinding._fields) for each in findings]
