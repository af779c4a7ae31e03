"""Makes `dist/cuechart/`, a Cuechart that needs no Python. In a new virtual environment:

    pip install ".[freeze]"
    pyinstaller scripts/cuechart.spec
"""

import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata
from PySide6.QtGui import QImage

sys.path.insert(0, SPECPATH)
from trimming import SYSTEM_LIBRARIES_KEPT, trimmed

CODE = ("model", "exporters", "editor")
cuechart = distribution("cuechart")


def installed(package, wanted):
    return [each for each in distribution(package).files if wanted(each) and each.suffix != ".pyc"]


ours = installed("cuechart", lambda file: file.parts[0] in (*CODE, "samples"))
if not ours:
    sys.exit('The recipe packs an installed copy, not an editable one. Run: pip install ".[freeze]"')
# Only qtawesome's icon font is used. It is found beside the package, which is never imported.
font = installed(
    "qtawesome", lambda file: file.match("qtawesome/__init__.py") or file.match("materialdesignicons6-*")
)
# The English dictionary, and the Hunspell library, which the extension finds beside itself.
spelling = []
if find_spec("hunspell"):
    spelling = installed("chunspell", lambda x: x.match("hunspell/dictionaries/*") or "libhunspell" in x.name)
# Commands, panels and targets are imported by name, where PyInstaller cannot see it.
modules = [
    ".".join(file.with_suffix("").parts).removesuffix(".__init__")
    for file in ours
    if file.parts[0] in CODE and file.suffix == ".py"
]

icon = Path(workpath, "cuechart.icns" if sys.platform == "darwin" else "cuechart.ico")
if not QImage(str(cuechart.locate_file("editor/shell/images/cuechart.svg"))).save(str(icon)):
    sys.exit(f"Qt could not write {icon}")

analysis = Analysis(
    [str(Path(SPECPATH, "frozen.py"))],
    # miniaudio's compiled part imports cffi's.
    hiddenimports=[*modules, "_cffi_backend"],
    # Sources go in as data too, since exports are made of the engine's own text. Metadata holds licences.
    datas=[(str(file.locate()), str(file.parent)) for file in ours + font + spelling]
    + copy_metadata("cuechart", recursive=True),
    excludes=["tkinter", "qtawesome", "setuptools", "pkg_resources", "readline", "PySide6.QtDBus"],
)
if sys.platform == "linux":
    # The desktop's own libraries suit its fonts and drivers better than those of the machine that builds.
    analysis.exclude_system_libraries(SYSTEM_LIBRARIES_KEPT)
files = trimmed(analysis.binaries + analysis.datas, Path(workpath, "trimmed"))
# This hook imports pygraphviz at every start, and with its X libraries loaded first Qt crashes on Linux.
scripts = [each for each in analysis.scripts if each[0] != "pyi_rth_pygraphviz"]
# Qt names files in UTF-8 whatever the locale.
options = [("X utf8", None, "OPTION")]
archive = PYZ(analysis.pure)
# Windows and macOS need one program for a double click and another for the terminal.
has_console = {"cuechart-window": False, "cuechart": True}
if sys.platform == "linux":
    del has_console["cuechart-window"]
programs = [
    EXE(archive, scripts, options, exclude_binaries=True, name=name, console=console, icon=str(icon))
    for name, console in has_console.items()
]
folder = COLLECT(*programs, files, name="cuechart")
if sys.platform == "linux":
    Path(folder.name, "cuechart-window").symlink_to("cuechart")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Cuechart.app",
        icon=str(icon),
        version=cuechart.version,
        info_plist={"CFBundleExecutable": "cuechart-window", "LSBackgroundOnly": False},
    )
