"""The private file from which a game learns the editor's port and the secret."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from model.errors import InputError

_LONGEST = 1024


class LinkAddress(BaseModel, frozen=True, defer_build=True):
    port: Annotated[int, Field(ge=0, le=65535)]
    """0 for any that is free."""
    secret: Annotated[str, Field(pattern="^[0-9a-f]{64}$", repr=False)]

    @property
    def fragment(self) -> str:
        """What goes after a page's address, since a page cannot read the file."""
        return f"#cuechart={self.port}.{self.secret}"


def link_file() -> Path:
    return Path(os.environ.get("CUECHART_LINK_FILE") or Path.home() / ".cuechart" / "link.json")


def last_address() -> LinkAddress:
    """The one in the file. If that is missing or damaged, or others could read it, the secret is new."""
    with suppress(OSError, ValidationError), link_file().open("rb") as file:
        status = os.fstat(file.fileno())
        if sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077):
            return LinkAddress.model_validate_json(file.read(_LONGEST))
    return LinkAddress(port=0, secret=secrets.token_hex(32))


def publish(address: LinkAddress) -> None:
    """Writes the file so that at no moment can another user read it. Raises `InputError`."""
    if last_address() == address:
        return
    path = link_file()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".link-")
        try:
            with os.fdopen(descriptor, "w", encoding="ascii") as file:
                file.write(address.model_dump_json())
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror}), so no game can attach", path) from error
