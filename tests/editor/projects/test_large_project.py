"""The window's work on a project is in proportion to the edit, and long work shows its progress."""

from threading import Event

from editor.exporting.project_exporter import ProjectExporter, set_exports_on_save
from editor.files.files import Files
from editor.projects.checks import ProjectChecks
from exporters.project import delivery, export_project
from model.checks import chart_checks
from model.project.project_file import ExportTarget, load_project, save_project
from tests.support.batches import checked as checked
from tests.support.batches import eager_workers as eager_workers


def settled(window, qtbot):
    checks = window.part(ProjectChecks)
    checks.request()
    qtbot.waitUntil(lambda: not checks.busy)
    return {path.name: [each.severity for each in found] for path, found in checks.findings.items() if found}


def break_chart(window):
    window.workspace.document.edit("Break", window.workspace.chart.but(initial=()))


def test_an_unsaved_edit_is_checked_and_other_charts_are_not(window, qtbot, village, checked):
    assert not settled(window, qtbot)
    checked.clear()
    break_chart(window)
    assert "error" in settled(window, qtbot)["gate_guard.chart.json"]
    assert set(checked) == {"gate_guard"}
    window.workspace.document.undo_stack.undo()
    assert not settled(window, qtbot)


def test_the_current_charts_problems_do_not_wait_for_the_project(window, qtbot, village, monkeypatch):
    settled(window, qtbot)
    checks, go_on = window.part(ProjectChecks), Event()
    monkeypatch.setattr("model.checks.chart_reports.project_problems", lambda *_: go_on.wait(60) and {})
    break_chart(window)
    qtbot.waitUntil(lambda: bool(checks.findings[village / "gate_guard.chart.json"]))
    assert checks.busy
    go_on.set()


def test_workers_see_unsaved_edits(window, qtbot, eager_workers, village, checked):
    break_chart(window)
    assert "error" in settled(window, qtbot)["gate_guard.chart.json"]
    assert eager_workers and set(checked) <= {"gate_guard"}


def test_a_long_check_shows_how_far_it_has_come(window, qtbot, village, monkeypatch):
    go_on, check = Event(), chart_checks.check_chart

    def slowly(chart, *arguments, **options):
        if chart.key == "night_watch":
            go_on.wait(60)
        return check(chart, *arguments, **options)

    monkeypatch.setattr(chart_checks, "check_chart", slowly)
    progress = window.panel("Project").progress
    qtbot.waitUntil(lambda: progress.isVisible() and progress.label.text() == "Checking 4 of 4…")
    go_on.set()
    qtbot.waitUntil(progress.isHidden)


def test_a_save_compiles_only_its_chart_even_if_it_adds_an_event(window, qtbot, village, monkeypatch):
    save_project(load_project(village).but(exports=(ExportTarget(to="python", folder="../game"),)), village)
    export_project(village)
    set_exports_on_save(village, True)
    compiled, export = [], delivery._export
    monkeypatch.setattr(
        delivery, "_export", lambda order, into: compiled.append(order) or export(order, into)
    )
    chart = window.workspace.chart
    window.workspace.document.edit("Rename", chart.put(chart.transitions["ihmebevn"].but(trigger="whistle")))
    with qtbot.waitSignal(window.part(ProjectExporter).exported, timeout=60_000) as exported:
        window.part(Files).save()
    assert [each.path.name for each in compiled if not each.shared_for] == ["gate_guard.chart.json"]
    assert {"gate_guard.py", "_cuechart_runtime.py"} <= {each.name for each in exported.args[0].written}
