from PySide6.QtWidgets import QAbstractButton

from editor.files.disk_changes import FileWatcher
from editor.files.files import Files
from editor.files.tabs import Tabs
from editor.widgets.notices import Notices
from model.errors import InputError
from tests.support import designer as desk
from tests.support.charts import build


def buttons(window):
    return [
        x.text() for x in window.part(Notices).findChildren(QAbstractButton) if x.isVisible() and x.text()
    ]


def test_the_offer_to_keep_a_key_stays_over_its_own_chart(window, tmp_path):
    gate, door = desk.open_new(window, tmp_path, "gate"), desk.open_new(window, tmp_path)
    window.part(Files).save_as(tmp_path / "hatch.chart.json")
    window.workspace.switch_to(gate)
    assert buttons(window) == []
    window.part(Files).save_as(tmp_path / "fence.chart.json")
    window.workspace.switch_to(door)
    assert buttons(window) == ["Keep door"]
    desk.click(window, "Keep door")
    assert (door.chart.key, gate.chart.key) == ("door", "fence")


def test_a_change_on_disk_behind_another_tab_marks_its_tab_and_waits_there(window, tmp_path):
    door = desk.open_new(window, tmp_path)
    desk.draw(door, "Ajar")
    desk.open_new(window, tmp_path, "gate")
    desk.write(tmp_path, "door", build("Closed Open Broken", "Closed -> Open: push"))
    window.part(FileWatcher).timer.timeout.emit()
    assert (buttons(window), window.part(Tabs).tabIcon(0).isNull()) == ([], False)
    window.workspace.switch_to(door)
    assert buttons(window) == ["Keep Only Mine", "Take Only Theirs"]
    window.workspace.remove(door)
    assert not window.part(Notices).needs_attention(door)


def test_a_chart_that_save_all_could_not_save_comes_to_the_front(window, tmp_path):
    door = desk.open_new(window, tmp_path)
    desk.draw(door, "Ajar")
    desk.open_new(window, tmp_path, "gate")
    door.path.write_text("not a chart")
    window.part(Files).save_all()
    assert window.workspace.document is door and "Not saved" in desk.notices(window)


def test_what_is_about_no_open_chart_shows_over_all_and_none_is_hidden_unsaid(window, tmp_path):
    notices = window.part(Notices)
    for number in range(5):
        notices.show_error(InputError("cannot be read", tmp_path / f"{number}.chart.json"))
    desk.open_new(window, tmp_path)
    assert len(notices.texts()) == 5 and notices.earlier.isVisible()
    assert notices.earlier.text().startswith("2 earlier notices")
