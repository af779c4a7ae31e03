"""Registers Cuechart in a git repository: a merge driver, and hooks for the project's renames."""

import os
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model.errors import InputError
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import SUFFIX
from model.storage.files import read_bytes, write_atomically
from model.versions.git import MERGED_HEADS, REBASE_FOLDERS, git_path, repository_of, run_git

CONFLICT_STATUS = 3
"""Tells the driver and the hooks that Cuechart ran and found something. A crash also gives 1."""
_ATTRIBUTES = [f"{pattern} merge=cuechart".encode() for pattern in (f"*{SUFFIX}", PROJECT_FILE)]
_HOOK_MARK = "# Written by cuechart setup-git, which replaces this file."
_MARKERS = ("<<<<<<< ours", "=======", ">>>>>>> theirs")


class GitSetup(NamedTuple):
    attributes: Path
    """The file to commit."""
    unwritten_hooks: dict[str, str]
    """By name, what to add to each hook that is someone else's, and so was left alone."""


def set_up_merging(folder: Path, command: str) -> GitSetup:
    """Makes git merge charts and project files with `command`, a shell line."""
    root = repository_of(folder)
    # A criss-cross merge first merges the common ancestors. `merge` reads the conflicts left in that base.
    settings = {
        "name": "Cuechart files, by id and field",
        "driver": _driver(command),
        "recursive": "cuechart",
    }
    for name, value in settings.items():
        if run_git(root, "config", "--local", f"merge.cuechart.{name}", value) is None:
            raise InputError("git could not change the settings of this repository", root)
    unwritten = {name: text for name, text in _hooks(command).items() if not _write_hook(root, name, text)}
    return GitSetup(_write_attributes(root), unwritten)


def is_outdated(folder: Path) -> bool:
    """Whether git merges here as an older Cuechart set it up, or with one that is no longer there."""
    with suppress(InputError, ValueError):
        if driver := run_git(folder, "config", "--local", "merge.cuechart.driver"):
            command, current, _ = os.fsdecode(driver).partition(_driver(""))
            paths = (Path(word) for word in shlex.split(command.replace("%%", "%")))
            return not current or any(each.is_absolute() and not os.path.exists(each) for each in paths)
    return False


def between_markers(ours: bytes, theirs: bytes) -> bytes:
    """Both files whole, so that one which could not be merged does not pass for merged."""
    start, middle, end = map(str.encode, _MARKERS)
    return b"\n".join((start, ours, middle, theirs, end, b""))


def _driver(command: str) -> str:
    """Git keeps ours when a driver fails. If Cuechart is gone or crashes, the shell writes the markers."""
    start, middle, end = _MARKERS
    both = f"echo '{start}'; cat %A; echo; echo '{middle}'; cat %B; echo; echo '{end}'"
    remedy = "Run cuechart setup-git again, then: git checkout --merge --"
    return (
        f"{command.replace('%', '%%')} merge %O %A %B --name=%P --conflict-status={CONFLICT_STATUS}; "
        f"case $? in 0) exit 0;; {CONFLICT_STATUS}) exit 1;; esac; "
        f"{{ {both}; }} > %O && cat %O > %A; "
        f"echo 'Cuechart could not run, so the file holds both versions. {remedy}' %P >&2; exit 1"
    )


def _hooks(command: str) -> dict[str, str]:
    """Ordinary commits do not start Cuechart, and none is held up because it is gone.

    A rebase is checked at its end, because git picks a commit a second time if a hook stops it.
    """
    merging = " || ".join(f"git rev-parse -q --verify {head} > /dev/null" for head in MERGED_HEADS)
    rebasing = " || ".join(f'[ -d "$(git rev-parse --git-path {name})" ]' for name in REBASE_FOLDERS)
    follow = (
        f"    {command} follow-renames --conflict-status={CONFLICT_STATUS}\n"
        f"    case $? in 0) ;; {CONFLICT_STATUS}) exit 1;;\n"
        "    *) echo 'Cuechart did not look for renamed names. Run cuechart setup-git again.' >&2;; esac\n"
        "fi\n"
    )
    return {
        "prepare-commit-msg": f"if {{ {merging}; }} &&\n    ! {{ {rebasing}; }}; then\n{follow}",
        "post-rewrite": f'if [ "$1" = rebase ]; then\n{follow}',
    }


def _write_hook(root: Path, name: str, lines: str) -> bool:
    """A folder named by `core.hooksPath` may be committed, or shared with other repositories."""
    if run_git(root, "config", "core.hooksPath"):
        return False
    hook = git_path(root, "hooks") / name
    if hook.exists() and _HOOK_MARK.encode() not in read_bytes(hook):
        return False
    try:
        hook.parent.mkdir(exist_ok=True)
        write_atomically(hook, f"#!/bin/sh\n{_HOOK_MARK}\n{lines}".encode(errors="surrogateescape"))
        hook.chmod(0o755)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}", hook) from error
    return True


def _write_attributes(root: Path) -> Path:
    file = root / ".gitattributes"
    old = read_bytes(file) if file.exists() else b""
    present = [line.split() for line in old.splitlines()]
    if missing := [each for each in _ATTRIBUTES if each.split() not in present]:
        end = b"\r\n" if b"\r\n" in old else b"\n"
        ended = old + end if old and not old.endswith(b"\n") else old
        write_atomically(file, ended + end.join(missing) + end)
    return file
