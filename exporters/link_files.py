"""The live link's development files. A folder has them only on request; an export then keeps them current."""

import os
from pathlib import Path

from exporters.targets import LINK_DATA, TARGETS, Export
from exporters.writing import read_header, write_export
from model.errors import InputError


def has_link(target: str) -> bool:
    return target in TARGETS and bool(TARGETS[target].link_files(Path()))


def present_link_files(target: str, folder: Path) -> list[Path]:
    names = TARGETS[target].link_files(folder) if target in TARGETS else {}
    return [folder / name for name in names if read_header(folder / name)]


def add_link(target: str, folder: Path) -> list[Path]:
    """Gives the files that changed. The charts must be a project's, since the link uses their runtime."""
    makers = TARGETS[target].link_files(folder) if target in TARGETS else {}
    return write_export(Export({name: make().encode() for name, make in makers.items()}), folder)


def renew_link(target: str, folder: Path) -> list[Path]:
    return add_link(target, folder) if present_link_files(target, folder) else []


def remove_link(target: str, folder: Path) -> list[Path]:
    """With the charts' data, and what the engine has compiled them to, which it would go on loading."""
    present = [
        *present_link_files(target, folder),
        *filter(read_header, sorted(folder.glob(LINK_DATA.format("*")))),
    ]
    for path in present:
        compiled = [path.with_suffix(f"{path.suffix}c"), *path.parent.glob(f"__pycache__/{path.stem}.*.pyc")]
        for each in (*filter(os.path.isfile, compiled), path):
            try:
                each.unlink()
            except OSError as error:
                raise InputError(f"cannot be removed ({error.strerror})", each) from error
    return present
