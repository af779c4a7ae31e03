"""Finds .NET, and calls its C# compiler directly, which needs no project file and no network."""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from model.errors import InputError

_OPTIONS = (
    "-nologo", "-nostdlib", "-target:exe", "-langversion:9", "-warn:9999", "-warnaserror", "-nullable:enable",
    "-codepage:65001", "-utf8output", "-preferreduilang:en",
)  # fmt: skip


def find_dotnet() -> str | None:
    """The program that `DOTNET` names, or else the one on the path."""
    found = shutil.which(os.environ.get("DOTNET") or "dotnet")
    return found and os.path.abspath(found)


def _run(command: Sequence[str]) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise InputError(f"cannot be started ({error.strerror})", command[0]) from error
    if done.returncode:
        raise InputError(f"stopped with status {done.returncode}: {done.stdout.strip()[:3000]}", command[0])
    return done.stdout


def _newest_sdk(dotnet: str) -> Path:
    found = re.findall(r"^(\S+) \[(.+)\]$", _run([dotnet, "--list-sdks"]), re.MULTILINE)
    if not found:
        raise InputError("has no SDK, which compiling C# needs. Install the .NET SDK.", dotnet)
    version, folder = found[-1]
    return Path(folder, version)


def compile_program(sources: Iterable[Path], program: Path, *options: str) -> list[str]:
    """Compiles C# 9 against .NET Standard 2.0. A warning is an error.

    Gives the command that runs the program.
    """
    dotnet = find_dotnet()
    if dotnet is None:
        raise InputError(
            "The .NET SDK was not found. Set DOTNET to its program.", os.environ.get("DOTNET") or None
        )
    sdk = _newest_sdk(dotnet)
    compiler = sdk / "Roslyn" / "bincore" / "csc.dll"
    standard = f'-reference:"{sdk / "ref" / "netstandard.dll"}"'
    arguments = [*_OPTIONS, *options, f'-out:"{program}"', standard, *(f'"{each}"' for each in sources)]
    program.with_suffix(".rsp").write_text("\n".join(arguments), "utf-8")
    _run([dotnet, "exec", str(compiler), "-noconfig", f"@{program.with_suffix('.rsp')}"])
    framework = json.loads(compiler.with_suffix(".runtimeconfig.json").read_bytes())["runtimeOptions"][
        "framework"
    ]
    settings = {"runtimeOptions": {"framework": framework, "rollForward": "Major"}}
    program.with_suffix(".runtimeconfig.json").write_text(json.dumps(settings), "utf-8")
    return [dotnet, "exec", str(program)]
