"""Qt names files in UTF-8 whatever the locale, so the window needs Python to do the same."""

import os
import sys


def restart_in_utf8() -> None:
    """Does nothing on Windows and macOS, or in a UTF-8 locale."""
    if sys.getfilesystemencoding() != "utf-8":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
