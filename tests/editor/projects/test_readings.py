from editor.files.files import Files
from editor.problems.checker import BackgroundChecker
from model.edits.renaming import rename
from model.storage.chart_file import load_chart, save_chart
from tests.support.charts import build, id_of


def reader(key):
    return build("Calm Worried", 'Calm -> Worried: [active("gate_guard/Asking")]', key=key)


def guard_of(chart):
    return next(iter(chart.transitions.values())).guard


def test_open_readers_follow_a_rename_and_its_undoing_and_files_follow_the_save(window, qtbot, village):
    guard, files = window.workspace.document, window.part(Files)
    for key in ("child", "miller"):
        save_chart(reader(key), village / f"{key}.chart.json")
    files.open(village / "child.chart.json")
    child = window.workspace.document
    window.workspace.switch_to(guard)
    guard.edit("Rename", rename(guard.chart, id_of(guard.chart, "Asking"), "Toll"))
    qtbot.waitUntil(lambda: guard_of(child.chart) == 'active("gate_guard/Toll")')
    guard.undo_stack.undo()
    qtbot.waitUntil(lambda: guard_of(child.chart) == 'active("gate_guard/Asking")')
    guard.undo_stack.redo()
    assert files.save()
    for key in ("child", "miller"):
        assert guard_of(load_chart(village / f"{key}.chart.json")) == 'active("gate_guard/Toll")'
    window.workspace.switch_to(child)
    checker = window.part(BackgroundChecker)
    qtbot.waitUntil(lambda: checker.up_to_date)
    assert not [each for each in checker.report.findings if each.code == "script"]


def test_a_reader_is_checked_again_when_the_state_that_it_reads_is_deleted(window, qtbot, village):
    guard, checker = window.workspace.document, window.part(BackgroundChecker)
    save_chart(reader("child"), village / "child.chart.json")
    window.part(Files).open(village / "child.chart.json")
    child = window.workspace.document
    qtbot.waitUntil(lambda: checker.up_to_date)
    window.workspace.switch_to(guard)
    guard.edit("Delete", guard.chart.without(id_of(guard.chart, "Asking")))
    window.workspace.switch_to(child)
    qtbot.waitUntil(lambda: any("gate_guard has no state" in x.message for x in checker.report.findings))
