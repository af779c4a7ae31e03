"""What the standalone build leaves out, and the files that it makes smaller."""

import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path, PurePath

from elf import without_padding
from icu_data import without_unused_data

BuildFile = tuple[str, str, str]
"""As PyInstaller lists it: the name in the build, the source, and the kind."""

SYSTEM_LIBRARIES_KEPT = [
    # Python's own modules need these, and their versions differ from one Linux to another.
    "libbz2*", "libcrypto*", "libffi*", "liblzma*", "libssl*",
    # Qt needs these, and not every desktop has them.
    "libxcb-cursor*", "libxcb-icccm*", "libxcb-image*", "libxcb-keysyms*", "libxcb-render-util*",
    "libxcb-util*", "libxcb-xkb*", "libxkbcommon*",
]  # fmt: skip
_UNUSED = (
    # The window is in English, draws without OpenGL, and talks only to games on the same computer.
    "PySide6/*translations/*", "*opengl32sw.dll", "*/plugins/tls/*", "*/plugins/networkinformation/*",
    # These are for devices with no desktop.
    "*/plugins/egldeviceintegrations/*", "*/plugins/generic/*", "*Qt6EglF*",
    *(f"*/plugins/platforms/*q{x}*" for x in ("direct2d", "eglfs", "linuxfb", "minimal", "vkkhr", "vnc")),
    # It would load the system's GTK beside the libraries of the build.
    "*/plugins/platformthemes/libqgtk3*",
    # No game engine that we export to reads these pictures.
    *(f"*/plugins/imageformats/*q{x}*" for x in ("pdf", "tiff", "wbmp")),
    # Layout calls Graphviz as a library.
    "pygraphviz/bin/*", "*gvpr-*",
    "*.dist-info/RECORD", "*.dist-info/sboms/*",
)  # fmt: skip
_UNUSED_LOCALE_TABLES = (
    "compact_currency_formats", "compact_decimal_formats", "compound_unit_patterns", "currency_names",
    "currency_names_plural", "currency_symbols", "date_fields", "datetime_skeletons", "day_periods", "days",
    "eras", "interval_formats", "languages", "meta_zones", "months", "quarters", "scripts", "territories",
    "time_zones", "unit_display_names", "unit_patterns", "variants",
)  # fmt: skip
_WHOLE_LOCALES = ("root", "en")
"""Languages are named, and PO files are dated, in English."""


def trimmed(files: Iterable[BuildFile], folder: Path) -> list[BuildFile]:
    """The files that are needed. Smaller copies go in `folder`, and the originals stay as they are."""
    needed = (each for each in files if not any(fnmatch(PurePath(each[0]).as_posix(), x) for x in _UNUSED))
    return [
        (name, _smaller_source((name, source, kind), folder / name), kind) for name, source, kind in needed
    ]


def _smaller_source(file: BuildFile, copy: Path) -> str:
    name, source, kind = PurePath(file[0]), Path(file[1]), file[2]
    if kind == "SYMLINK":
        return file[1]
    if name.match("babel/locale-data/*.dat") and name.stem not in _WHOLE_LOCALES:
        data = _without_unused_tables(source.read_bytes())
    elif name.match("PySide6/Qt/lib/libicudata.so*"):
        data = without_unused_data(source.read_bytes())
    elif sys.platform == "linux" and kind in ("BINARY", "EXTENSION"):
        data = without_padding(source.read_bytes())
    else:
        return file[1]
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(data)
    # A Python built from source keeps its debugging symbols. Wheels' libraries may not survive `strip`.
    if kind != "DATA" and "site-packages" not in source.parts and shutil.which("strip"):
        subprocess.check_call(["strip", "--strip-unneeded", copy])
    return str(copy)


def _without_unused_tables(locale: bytes) -> bytes:
    tables = pickle.loads(locale)
    return pickle.dumps({name: table for name, table in tables.items() if name not in _UNUSED_LOCALE_TABLES})
