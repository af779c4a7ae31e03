from editor.problems.checker import Checker
from tests.charts import build, id_of


def test_a_problem_is_listed_and_badged(window, qtbot):
    chart = build("A B", "A -> A: go")
    document = window.workspace.add(chart)
    qtbot.waitUntil(lambda: window.part(Checker).up_to_date, timeout=20000)
    assert [each.code for each in window.show_panel("Problems").rows.findings] == ["unreachable"]
    assert [each.kind for each in document.marks_of(id_of(chart, "B"))] == ["warning"]
