"""The `cuechart` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from editor.cli.examples import epilog
from editor.cli.qt import import_qt
from editor.cli.terminal import configure_stream, expand_globs, print_error
from editor.cli.utf8 import restart_in_utf8
from model.errors import InputError

# Only the module that is asked for is imported, which keeps every command quick to start.
COMMANDS = {
    "check": ("check", "find mistakes in charts"),
    "explore": ("explore", "find soft-locks, and tell what can and cannot be reached"),
    "run": ("play", "play a chart in the terminal"),
    "plays": ("random_play", "play a chart a thousand times at random, and count what happens"),
    "test": ("scenarios", "run recorded scenarios"),
    "export": ("export", "write charts in a form that a game can use"),
    "import": ("importing", "make charts from tables and SCXML files"),
    "sheet": ("sheet", "send lines to a spreadsheet, or bring them back"),
    "translate": ("translate", "write or update a chart's PO files"),
    "voice": ("voice", "list what needs recording, or write the actors' scripts"),
    "diff": ("diff", "tell what changed between two versions of a chart"),
    "merge": ("merge", "merge two versions of a chart or project file, as a git merge driver"),
    "setup-git": ("setup_git", "make a git repository merge charts with Cuechart"),
    "follow-renames": ("follow_renames", "apply a project's renames to the git merge in progress"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit status: 0 fine, 1 problems found or input refused, 2 wrong call."""
    # Loading modules and charts makes many objects and almost no cycles.
    gc.set_threshold(50_000)
    argv = expand_globs(sys.argv[1:]) if arguments is None else list(arguments)
    if argv == ["--worker"]:
        # A packaged build has no other Python to start its workers with.
        import_module("model.worker").serve()
        return 0
    configure_stream(sys.stdout)
    configure_stream(sys.stderr)
    try:
        return _run_command(argv[0], argv[1:]) if argv and argv[0] in COMMANDS else _open_window(argv)
    except InputError as error:
        print_error(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 1


def _run_command(name: str, argv: list[str]) -> int:
    module_name, summary = COMMANDS[name]
    module = import_module(f"editor.cli.{module_name}")
    parser = argparse.ArgumentParser(
        f"cuechart {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=epilog(name),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    module.add_arguments(parser)
    parser.set_defaults(wrong_call=parser.error)
    return int(module.run(parser.parse_args(argv)))


def _open_window(argv: list[str]) -> int:
    from editor.version import VERSION

    listing = "\n".join(f"  {name:<14} {summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "cuechart",
        usage="cuechart [PATH ...]\n       cuechart COMMAND ...",
        description="Draw a game character's behaviour and dialogue, debug it and export it.",
        epilog=f"commands (each has its own --help):\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a chart or folder to open, or a table or SCXML to import",
    )
    parser.add_argument("--version", action="version", version=f"cuechart {VERSION}")
    paths = parser.parse_args(argv).paths
    for path in paths:
        if not path.exists():
            if str(path).replace("-", "").isalpha():
                parser.error(f"{path} is not a file or a command; the commands are {', '.join(COMMANDS)}")
            raise InputError("does not exist", path)

    restart_in_utf8()
    import_qt()

    from editor.app import open_editor

    return open_editor(paths)
