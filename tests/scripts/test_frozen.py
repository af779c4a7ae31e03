import sys

from editor.cli import main
from exporters.conformance import runtimes
from tests.support.charts import SAMPLES


def test_the_standalone_program_stands_in_for_python_when_scenarios_run_on_the_export(monkeypatch, capsys):
    program = (sys.executable, str(SAMPLES.parent / "scripts" / "frozen.py"))
    [(_, *options)] = runtimes.in_python.__defaults__
    monkeypatch.setattr(runtimes.in_python, "__defaults__", ((*program, *options),))
    assert main(["test", str(SAMPLES / "horn_girl.chart.json"), "--on", "python"]) == 0
    assert "4 passed, 0 failed" in capsys.readouterr().out
