"""The standalone build's smaller files must do what the whole ones do."""

import shutil
import subprocess
import sys
from importlib.metadata import distribution

import pytest

from tests.support.charts import SAMPLES

LOCALES = ("root", "en", "en_US", "ar", "fr", "hi", "pl", "pt", "pt_BR", "zh", "zh_Hant")
LANGUAGES = """
from model.compiler.locales import find_locale, locale_row
from model.dialogue.plural_forms import forms_guide
from babel.messages.catalog import Catalog
for locale in map(find_locale, ["arabic", "fr_pirate", "hi", "Polish", "brazilian", "tchinese"]):
    headers = [each for each in Catalog(locale).mime_headers if "Date" not in each[0]]
    print(ascii([str(locale), locale_row(locale), forms_guide(locale, "plural"), headers]))
"""
LAYOUT = """
import pygraphviz
print(pygraphviz.AGraph(string="digraph{a->b;a->c;c->b}").draw(format="plain", prog="dot"))
"""
SORTING = """
from PySide6.QtCore import QCollator, QLocale, QStringDecoder
for language in ("de", "sv"):
    print(QCollator(QLocale(language)).compare("\\xe4", "z"))
print(ascii(QLocale("tr").toUpper("i")), QStringDecoder("Shift_JIS").isValid())
"""


def trimmed_copy(script, package, folder, wanted=lambda file: True):
    """Gives the share of the size that is left."""
    files = [
        (str(each), str(each.locate()), "BINARY" if ".so" in each.name else "DATA")
        for each in distribution(package).files
        if each.parts[0].startswith(package) and each.suffix != ".pyc" and wanted(each)
    ]
    size = sum(distribution(package).locate_file(name).stat().st_size for name, _, _ in files)
    for name, source, _ in script("trimming").trimmed(files, folder / "smaller"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, folder / name)
    shutil.rmtree(folder / "smaller", ignore_errors=True)
    return sum(each.stat().st_size for each in folder.rglob("*") if each.is_file()) / size


def printed(program, *first_folders):
    start = f"import sys; sys.path[:0] = {list(map(str, first_folders))}\n"
    return subprocess.check_output([sys.executable, "-c", start + program], cwd=SAMPLES.parent)


def test_trimmed_locales_give_the_same_plurals_numbers_and_po_headers(script, tmp_path):
    def wanted(file):
        return file.parent.name != "locale-data" or file.stem in LOCALES

    assert trimmed_copy(script, "babel", tmp_path, wanted) < 0.6
    assert printed(LANGUAGES, tmp_path) == printed(LANGUAGES)


def test_trimmed_graphviz_lays_out_the_same(script, tmp_path):
    assert trimmed_copy(script, "pygraphviz", tmp_path) < (0.25 if sys.platform == "linux" else 1)
    assert printed(LAYOUT, tmp_path) == printed(LAYOUT)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt uses the system's own ICU")
def test_trimmed_icu_data_still_sorts_and_decodes(script, tmp_path):
    [data] = (each for each in distribution("PySide6-Essentials").files if each.match("libicudata.so*"))
    [(_, smaller, _)] = script("trimming").trimmed([(str(data), str(data.locate()), "BINARY")], tmp_path)
    assert (tmp_path / data).stat().st_size < 0.6 * data.locate().stat().st_size
    said = printed(f"import ctypes; ctypes.CDLL({smaller!r}){SORTING}print(open('/proc/self/maps').read())")
    assert said.split()[:4] == [b"-1", b"1", b"'\\u0130'", b"True"]
    assert bytes(data.locate()) not in said
