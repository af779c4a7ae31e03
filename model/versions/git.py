"""The little that Cuechart asks of git: a file's last commit, and a merge driver."""

import subprocess
from pathlib import Path

from model import limits
from model.chart import Chart
from model.project.project_file import PROJECT_FILE
from model.refusal import Refusal
from model.storage.chart_file import SUFFIX, parse_chart
from model.storage.files import read_bytes, write_atomically

_ATTRIBUTES = [f"{pattern} merge=cuechart".encode() for pattern in (f"*{SUFFIX}", PROJECT_FILE)]


def _git(folder: Path, *words: str) -> bytes | None:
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
        raise Refusal("git cannot be started; install it, or add it to the PATH") from error
    except subprocess.TimeoutExpired as error:
        raise Refusal("git did not answer within 30 seconds", folder) from error
    return None if done.returncode else done.stdout


def repository_of(folder: Path) -> Path:
    way_up = _git(folder, "rev-parse", "--show-cdup")
    if way_up is None:
        raise Refusal("is not in a git repository", folder)
    return (folder.resolve() / way_up.decode().strip()).resolve()


def last_commit(path: Path) -> Chart:
    """The chart as it was last committed."""
    repository_of(path.parent)
    name = f"HEAD:./{path.name}"
    if int(_git(path.parent, "cat-file", "-s", name) or 0) > limits.FILE_BYTES:
        raise Refusal(f"was past the limit of {limits.FILE_BYTES // 2**20} MiB in the last commit", path)
    data = _git(path.parent, "cat-file", "blob", name)
    if data is None:
        raise Refusal("is not in the last commit", path)
    return parse_chart(data, path)


def set_up_merging(folder: Path, command: str) -> Path:
    """Makes git merge charts and project files with `command`, a shell line. Gives the file to commit."""
    root = repository_of(folder)
    driver = {"name": "Cuechart files, by id and field", "driver": f"{command} merge %O %A %B --name=%P"}
    for name, value in driver.items():
        if _git(root, "config", "--local", f"merge.cuechart.{name}", value) is None:
            raise Refusal("git could not change the settings of this repository", root)
    file = root / ".gitattributes"
    old = read_bytes(file) if file.exists() else b""
    present = [line.split() for line in old.splitlines()]
    if missing := [each for each in _ATTRIBUTES if each.split() not in present]:
        end = b"\r\n" if b"\r\n" in old else b"\n"
        ended = old + end if old and not old.endswith(b"\n") else old
        write_atomically(file, ended + end.join(missing) + end)
    return file
