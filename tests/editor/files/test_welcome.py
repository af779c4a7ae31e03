from PySide6.QtWidgets import QFileDialog

from editor.app import start
from editor.files.files import Files
from editor.files.sample_card import SampleCard
from editor.files.samples import SAMPLES, open_sample
from editor.files.welcome import Welcome
from model.storage.chart_file import load_chart
from tests.support.designer import click, draw, names, notices


def cards(window):
    return [each.text() for each in window.findChildren(SampleCard) if each.isVisible()]


def test_a_first_start_shows_the_samples_and_each_opens_as_a_copy(window, tmp_path, monkeypatch):
    start(window, [])
    assert len(cards(window)) == 6 + 9
    click(window, "Horn girl")
    document = window.workspace.document
    assert (
        not cards(window) and document.chart.key == "horn_girl" and not document.path.is_relative_to(SAMPLES)
    )
    draw(document, "Cross")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "horn_girl"), ""))
    window.commands["Save"].trigger()
    assert "Cross" in names(load_chart(tmp_path / "horn_girl.chart.json")) and not notices(window)
    window.commands["Close Chart"].trigger()
    assert cards(window)


def test_a_changed_copy_of_the_village_is_kept_and_the_next_one_is_fresh(window):
    open_sample(window, SAMPLES / "village")
    first = window.workspace.document
    draw(first, "Napping")
    window.part(Files).save()
    open_sample(window, SAMPLES / "village")
    assert "Napping" not in names(window.workspace.chart) and "Napping" in names(load_chart(first.path))


def test_the_reason_for_a_bad_file_shows_on_the_welcome_page(window, tmp_path):
    (path := tmp_path / "bad.chart.json").write_text("")
    start(window, [path])
    assert cards(window) and "is empty" in notices(window)
    click(window.findChild(Welcome), "New Chart")
    assert not cards(window)


def test_the_stealth_project_opens_at_its_guard_with_the_variants(window):
    start(window, [])
    click(window, "Stealth")
    assert [each.name for each in window.workspace.chart.variants.values()] == ["rookie", "veteran", "dog"]
