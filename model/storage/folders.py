"""Makes folders, and finds files in them."""

from pathlib import Path

from model.errors import InputError


def files_under(folder: Path, suffix: str) -> list[Path]:
    """In a folder and its subfolders, leaving out what is hidden."""
    found = folder.rglob(f"*{suffix}")
    return sorted(
        each for each in found if not any(p.startswith(".") for p in each.relative_to(folder).parts)
    )


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made ({error.strerror})", folder) from error
