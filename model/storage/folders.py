"""Makes the folders that safety copies and exports go in."""

from pathlib import Path

from model.refusal import Refusal


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"cannot be made ({error.strerror})", folder) from error
