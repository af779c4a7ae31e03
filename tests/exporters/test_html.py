"""The playable page, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from model.dialogue.translation.languages import update_language
from model.simulation.playable import compile_playable
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of
from model.simulation.timeline import build_timeline
from model.simulation.wording import cue_text
from tests.support.awkward import awkward_chart
from tests.support.charts import SAMPLES, build, id_of, sample
from tests.support.exports import exported
from tests.support.strategies import AWKWARD

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
ENDINGS = ("</script><script>document.title = 1</script>", "<!--<script>", "<img src=x onerror=alert(1)>")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def play(browser, tmp_path):
    """Opens a chart's page offline. The test fails if the page reports an error or asks for anything."""
    context, complaints = browser.new_context(offline=True), []
    page = context.new_page()
    page.on("pageerror", complaints.append)
    page.on("console", lambda message: complaints.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or complaints.append(request.url))

    def open_page(chart, path=None):
        (file := tmp_path / "page.html").write_bytes(exported(chart, "html", path))
        page.goto(file.as_uri())
        return page

    yield open_page
    context.close()
    assert complaints == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def said(page):
    return page.locator("#transcript .line, #transcript .narration").all_text_contents()


def lit(page):
    return {each.get_attribute("data-id") for each in page.locator(".state.lit").all()}


def downloaded_run(page, chart, tmp_path):
    with page.expect_download() as download:
        page.locator("#download").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    playable = compile_playable(chart)
    return build_timeline(playable, playthrough_of(read_recording(file), playable))


def test_mira_talks_with_portraits_goes_back_and_her_run_opens_in_the_simulator(play, tmp_path):
    page = play(mira := sample("mira"), SAMPLES / "mira.chart.json")
    assert id_of(mira, "Idle") in lit(page)
    press(page, "talk")
    while page.get_by_role("button", name="Continue").count():
        page.keyboard.press(" ")
    assert id_of(mira, "Chat") in lit(page) and id_of(mira, "Idle") not in lit(page)
    assert page.locator("#scenery img[alt^=mira]").evaluate("image => image.decode().then(() => image.width)")
    before = said(page)
    press(page, "How is your day?")
    assert len(said(page)) > len(before)
    press(page, "Back")
    assert said(page) == before
    page.keyboard.press("1")
    timeline = downloaded_run(page, mira, tmp_path)
    last = [cue for cue in timeline.current.cues if cue.kind == "line"][-1]
    assert said(page)[-1].endswith(last.text) and len(said(page)) > len(before)
    press(page, "Restart")
    assert said(page) == [] and id_of(mira, "Idle") in lit(page)


def test_time_tasks_and_the_games_answers_move_a_run_that_replays(play, tmp_path):
    scene = "await walk()\nwait 2 seconds\nif luck():\n    : Lucky {gold}."
    chart = build(
        {"Go": {"kind": "scene", "scene": scene}, "Over": {}, "Lost": {}},
        "Go -> Over: done",
        "Go -> Lost: failed",
        commands=[{"name": "walk", "task": True}],
        queries=[{"name": "luck", "type": "bool"}],
        variables=[{"name": "gold", "game": True}],
    )
    page = play(chart)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.reload()
    press(page, "Fail")
    expect(page.locator("#states")).to_have_text("Lost")
    press(page, "Restart")
    page.get_by_text("What the game says").click()
    page.get_by_label("luck").check()
    page.get_by_label("gold").fill("7")
    page.keyboard.press("Enter")
    page.clock.run_for(2500)
    assert said(page) == []
    page.clock.run_for(1000)
    assert said(page) == ["Lucky 7."]
    timeline = downloaded_run(page, chart, tmp_path)
    heard = [cue_text(cue) for step in range(timeline.last + 1) for cue in timeline.step(step).cues]
    assert heard == ["await walk()", "Lucky 7."]


def test_changing_the_language_keeps_the_place(play, tmp_path):
    lines = [{"id": "one", "text": ": One."}, {"id": "two", "text": ": Two."}]
    chart, path = build({"Talk": {"kind": "scene", "scene": lines}}), tmp_path / "npc.chart.json"
    update_language(chart, path, "fr", {"one": "Un.", "two": "Deux."})
    page = play(chart, path)
    press(page, "Continue")
    page.get_by_label("Language").select_option("fr")
    assert said(page) == ["Un.", "Deux."]


def test_a_fault_is_shown_and_can_be_taken_back(play):
    page = play(build("A B", "A -> B: go / n = 1 // n", variables=[{"name": "n"}]))
    press(page, "go")
    expect(page.locator(".fault")).to_contain_text("zero")
    press(page, "Back")
    expect(page.locator(".fault")).to_have_count(0)


@pytest.mark.parametrize("text", [" ".join(AWKWARD), *ENDINGS, "שלום $title ${x}"])
def test_a_designers_text_stays_text(play, text):
    page = play(awkward_chart(text))
    assert said(page) == [f"{text}: {text}"]
    assert page.locator("#menu button").all_text_contents() == [text]
    assert (page.locator("script").count(), page.locator("img").count(), page.title()) == (1, 0, "Npc")
    page.locator("#menu button").click()
    assert page.locator("#states").text_content() == f"{text} 2"


def test_on_a_phone_nothing_spills_over_and_the_chart_is_a_tap_away(play):
    page = play(sample("mira"), SAMPLES / "mira.chart.json")
    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "talk")
    assert page.evaluate("[document.documentElement.scrollWidth, innerWidth]") == [360, 360]
    expect(page.locator("#menu button").first).to_be_in_viewport()
    expect(page.locator("#diagram")).to_be_hidden()
    press(page, "Chart")
    expect(page.locator(f"[data-id={id_of(sample('mira'), 'Chat')!r}]")).to_be_in_viewport()
