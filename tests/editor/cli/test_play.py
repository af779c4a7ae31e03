import io

import pytest

from editor.cli import main
from model.dialogue.translation.languages import update_language
from tests.support.charts import SAMPLES, build
from tests.support.designer import write


@pytest.fixture
def play(monkeypatch, capsys):
    def play(chart, *typed, options=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        path = SAMPLES / f"{chart}.chart.json" if isinstance(chart, str) else chart
        assert main(["run", str(path), *options]) == 0
        return capsys.readouterr().out

    return play


def test_a_conversation_is_played_by_events_and_numbers(play):
    out = play("town_guard", "greet", "1", "set gold = 2", "why")
    assert "> 1\nGuard: The toll is 5 gold.\n[in Toll, Calm; events: noise, hit(damage)]\n  1. Pay\n" in out
    assert "  1. Walk away\n> why" in out and "[gold >= toll] is false: gold is 2, toll is 5." in out


@pytest.mark.parametrize("typed", ["hit 3", "hit damage=3", "hit(damage = 3)", "send hit 3"])
def test_fields_go_by_name_or_in_order(play, typed):
    assert "health: 10 → 7" in play("town_guard", typed)


def test_time_passes_and_can_be_taken_back(play):
    out = play("date_detector", "date_friend", "tick 7", "back", "look", "quit", "date_friend")
    assert out.endswith(
        "  say_something = false\n[in dateFirst; timer in 1 day; events: date_friend]\n> quit\n"
    )


def test_a_slip_is_answered_and_play_goes_on(play):
    out = play("town_guard", "gret", "hit", "hit x", "7", "tick soon", "set", "enemy gone", "greet", "9", "2")
    assert "Did you mean greet?" in out and "hit needs damage" in out and "from 1 to 2" in out
    assert "Ignored. Combat is not active." in out and "Move along." in out and out.count("\n? ") == 7


def test_a_game_is_saved_as_a_scenario_that_passes(play, tmp_path):
    path = write(tmp_path, "door", build("A B", "A -> B: back"))
    assert "[in B]\n> /back\n[in A; events: back]" in play(path, "back", "/back", "back", "save first go")
    assert main(["test", str(tmp_path / "door.first_go.scenario.txt")]) == 0


def test_a_translation_is_played_and_control_characters_are_not_passed_on(play, tmp_path):
    chart = build({"A": {"enter": [{"id": "hi", "text": ": Hello"}, ": \x1b[2J"]}}, key="door")
    update_language(chart, path := write(tmp_path, "door", chart), "fr", {"hi": "Salut"})
    assert "\nSalut\n\ufffd[2J\n" in play(path, options=["--language", "fr"])
    assert main(["run", str(path), "--language", "de"]) == 1
