"""One process's folder of drafts, and the lock that tells others whether that process is alive."""

import shutil
from pathlib import Path

from PySide6.QtCore import QLockFile

from model.storage.folders import make_folder


class DraftFolder:
    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, QLockFile(f"{path}.lock")
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        """False only if a live process holds the lock. A full disk, with no room for a lock, gives True."""
        make_folder(self.path.parent)
        taken = QLockFile.LockError.LockFailedError
        return self._lock.isLocked() or self._lock.tryLock(0) or self._lock.error() != taken

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
        self._lock.unlock()
