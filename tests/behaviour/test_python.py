import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from tests.behaviour import driver
from tests.behaviour.cases import CASES
from tests.support.exports import exported, python_class

every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)


@every_case
def test_in_the_simulator(case):
    kind = character_class(compile_chart(case.chart))
    assert driver.play(kind, case.steps, case.host, case.seed) == case.expected


@every_case
def test_in_the_python_export(case):
    assert driver.play(python_class(case.chart), case.steps, case.host, case.seed) == case.expected


def test_in_the_python_export_under_python_2(tmp_path):
    python, environment = shutil.which("python2"), {**os.environ, "PYENV_VERSION": "2.7"}
    if not python or subprocess.run([python, "-V"], env=environment, capture_output=True).returncode:
        pytest.skip("Python 2.7 is not installed")
    shutil.copy(Path(driver.__file__), tmp_path)
    for number, case in enumerate(CASES):
        (tmp_path / f"case{number}.py").write_bytes(exported(case.chart, "python"))
    program = """
import json, sys, driver
modules = [__import__("case%d" % number) for number in range(int(sys.argv[1]))]
kinds = [getattr(module, module.__all__[0]) for module in modules]
print(json.dumps([driver.play(kind, *each) for kind, each in zip(kinds, json.load(sys.stdin))]))
"""
    given = json.dumps([(case.steps, case.host, case.seed) for case in CASES])
    run = [python, "-c", program, str(len(CASES))]
    output = subprocess.check_output(run, input=given, text=True, cwd=tmp_path, env=environment)
    assert json.loads(output) == [case.expected for case in CASES]
