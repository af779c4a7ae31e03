import os
import subprocess
import sys

from tests.support.charts import SAMPLES

PROGRAM = """
import pathlib, sys
from editor.cli.utf8 import restart_in_utf8
restart_in_utf8()
print(pathlib.Path(sys.argv[1], "caf\\xe9").exists())
"""


def test_a_name_from_qt_finds_its_file_in_a_locale_that_is_not_utf8(tmp_path):
    (tmp_path / "café").touch()
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", PROGRAM, tmp_path]
    assert subprocess.check_output(command, cwd=SAMPLES.parent, env=environment).strip() == b"True"
