"""The little that Cuechart asks of git: a file's versions, and the merge that is in progress."""

import os
import subprocess
from pathlib import Path

from model import limits
from model.chart import Chart
from model.errors import InputError
from model.storage.chart_file import parse_chart
from model.storage.files import read_bytes

MERGED_HEADS = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")
"""The names under which git keeps the commit that it is bringing in."""
REBASE_FOLDERS = ("rebase-merge", "rebase-apply")


def run_git(folder: Path, *words: str) -> bytes | None:
    """What git printed, or None if it failed."""
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=30,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise InputError("git cannot be started; install it, or add it to the PATH") from error
    except subprocess.TimeoutExpired as error:
        raise InputError("git did not answer within 30 seconds", folder) from error
    return None if done.returncode else done.stdout


def repository_of(folder: Path) -> Path:
    way_up = run_git(folder, "rev-parse", "--show-cdup")
    if way_up is None:
        raise InputError("is not in a git repository", folder)
    return (folder.resolve() / way_up.decode().strip()).resolve()


def last_commit(path: Path) -> Chart:
    """The chart as it was last committed."""
    repository_of(path.parent)
    if (data := blob(path, "HEAD")) is None:
        raise InputError("is not in the last commit", path)
    return parse_chart(data, path)


def blob(path: Path, commit: str) -> bytes | None:
    """A file's bytes in a commit or, for an empty `commit`, as they are staged."""
    name = f"{commit}:./{path.name}"
    if int(run_git(path.parent, "cat-file", "-s", name) or 0) > limits.FILE_BYTES:
        raise InputError(f"was past the limit of {limits.FILE_BYTES // 2**20} MiB in git", path)
    return run_git(path.parent, "cat-file", "blob", name)


def merge_in_progress(root: Path) -> tuple[str, str, str] | None:
    """The base, ours and theirs of the merge, cherry-pick, revert or rebase that is not yet finished."""
    for name in REBASE_FOLDERS:
        if (state := git_path(root, name)).joinpath("onto").is_file():
            return _with_base(root, *(read_bytes(state / x).decode().strip() for x in ("onto", "orig-head")))
    head = next((x for x in MERGED_HEADS if run_git(root, "rev-parse", "--quiet", "--verify", x)), None)
    if head == "MERGE_HEAD":
        return _with_base(root, "HEAD", head)
    if head == "REVERT_HEAD":
        return head, "HEAD", f"{head}^"
    return (f"{head}^", "HEAD", head) if head else None


def _with_base(root: Path, ours: str, theirs: str) -> tuple[str, str, str] | None:
    base = run_git(root, "merge-base", ours, theirs)
    return (base.decode().strip(), ours, theirs) if base else None


def git_path(root: Path, name: str) -> Path:
    """Where git keeps one of its own files, which in a linked worktree is not under `root`."""
    if (found := run_git(root, "rev-parse", "--git-path", name)) is None:
        raise InputError("is not in a git repository", root)
    return root / os.fsdecode(found.rstrip(b"\r\n"))
