"""The exception for invalid input."""

from pathlib import Path


class InputError(Exception):
    """A file or a request that cannot be honoured. Its text is one line, fit to show to a designer."""

    def __init__(self, cause: str, file: Path | str | None = None, place: str = "") -> None:
        super().__init__(cause, file, place)
        self.cause, self.file, self.place = cause, file, place

    def about(self, file: Path | str | None) -> "InputError":
        """The same cause and place, in this file."""
        return InputError(self.cause, file, self.place)

    def __str__(self) -> str:
        whole = ": ".join(str(part) for part in (self.file, self.place, self.cause) if part)
        return " ".join(whole.splitlines())
