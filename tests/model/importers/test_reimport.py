"""Ids stay with their rows when an edited table is imported again."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from editor.cli import main
from model.dialogue.lines import lines_of
from model.dialogue.translation.languages import update_language
from model.dialogue.translation.loading import load_translations
from model.importers.reimport import with_previous_ids
from model.importers.tables import COLUMNS, import_table
from model.project.loader import load_context
from model.storage.chart_file import chart_bytes, load_chart, parse_chart
from model.storage.spreadsheets.table import read_table
from tests.support.charts import id_of
from tests.support.exports import python_class

HEADER = "From;To;Event;Guard;Action;Speaker;Say;Kind"
KEY = "Hub;;talk;gold >= 5;;Ann;Here is your room key."
BEGGAR = "Hub;;talk;;;Ann;Get out you beggar!"
REWARD = 'Hub;;"Clam the reward" once;;gold += 100;Ann;Take it.'


def imported(*rows, previous=None):
    result = import_table(read_table("\n".join([HEADER, *rows]).encode(), Path("t.csv"), COLUMNS), "t")
    assert result.faults == ()
    chart = with_previous_ids(result.chart, previous) if previous else result.chart
    return parse_chart(chart_bytes(chart), Path("t.chart.json"))


def row_ids(chart):
    return [(arrow.id, *(x.id for x in arrow.actions if x.id)) for arrow in chart.transitions.values()]


def test_translations_and_a_taken_choice_outlast_an_inserted_row_and_a_mended_typo(tmp_path, capsys):
    source, path = tmp_path / "inn.csv", tmp_path / "inn.chart.json"

    def run(*rows):
        source.write_text("\n".join([HEADER, *rows]), "utf-8")
        assert main(["import", str(source), "-o", str(tmp_path)]) == 0
        return load_chart(path)

    first = run(KEY, BEGGAR, REWARD)
    update_language(first, path, "fr", {line.id: f"fr {line.words}" for line in lines_of(first)})
    npc = python_class(first)()
    npc.choose(npc.choices[0])
    rows = ("Hub;;talk;gold > 500;;Ann;Your lordship!", KEY, BEGGAR, REWARD.replace("Clam", "Claim"))
    second = run(*rows)
    assert "3 arrows kept, 1 new, 0 gone" in capsys.readouterr().err
    french = load_translations(second, load_context(second, path))["fr"]
    assert {line.words: french.get(line.id) for line in lines_of(second)} == {
        "Your lordship!": None,
        "Here is your room key.": "fr Here is your room key.",
        "Get out you beggar!": "fr Get out you beggar!",
        "Claim the reward": "fr Clam the reward",
        "Take it.": "fr Take it.",
    }
    assert not python_class(second).restore(npc.snapshot()).choices
    assert run(*rows) == second


def test_a_save_hears_a_row_from_every_state_that_was_added_later():
    first = imported(row := "Hub;Road;leave")
    (npc := python_class(first)()).send("leave")
    npc = python_class(imported(row, "*;Hub;fire", previous=first)).restore(npc.snapshot())
    assert npc.is_in("Road")
    npc.send("fire")
    assert npc.is_in("Hub")


def test_a_first_import_gives_the_ids_that_the_first_release_gave():
    assert row_ids(imported(KEY, BEGGAR, REWARD)) == [
        ("rrxwq4qq", "nzmk45w7"),
        ("tsnzdc57", "az7sf3z6"),
        ("q4esrar4", "xgbr38ev"),
    ]


TOPICS = [
    ("Ask about the weather", "It will rain by nightfall."),
    ("Buy a room", "Upstairs, second door."),
    ("Insult his cooking", "Out! And stay out!"),
    ("Who owns the mill?", "Widow Marsh, these ten years."),
    ("Pay your debts", "About time, too."),
    ("Leave quietly", "Mind how you go."),
    ("Sing for supper", "Please, no more verses."),
    ("Order some cider", "Best in five counties."),
]
_REWORDINGS = {"typo": lambda text: text.replace(text[2], "#", 1), "longer": lambda text: f"{text} Eh?"}


@settings(max_examples=60)
@given(data=st.data())
def test_ids_stay_with_their_rows_and_no_id_is_ever_used_for_another(data):
    kinds = st.tuples(st.sampled_from(["Hub", "Bar"]), st.sampled_from(["", "Hub"]), st.booleans())
    rows = {n: [*data.draw(kinds), *topic] for n, topic in enumerate(TOPICS)}
    unused, present, chart, owners = list(rows), [], None, {}

    def line(n):
        source, target, is_choice, choice, say = rows[n]
        when = f'"{choice}" once;' if is_choice else f"talk;mood == {n}"
        return f"{source};{target};{when};;Ann;{say}"

    for _ in range(3):
        kept = [n for n in present if data.draw(st.booleans())]
        for n in kept:
            for cell in data.draw(st.sets(st.sampled_from([3, 4]))):
                rows[n][cell] = _REWORDINGS[data.draw(st.sampled_from(list(_REWORDINGS)))](rows[n][cell])
        added = [unused.pop() for _ in range(data.draw(st.integers(1, 2)))]
        before = dict(zip(present, row_ids(chart), strict=True)) if chart else {}
        present = data.draw(st.permutations(kept + added))
        chart = imported(*map(line, present), previous=chart)
        for n, ids in zip(present, row_ids(chart), strict=True):
            assert ids == before.get(n, ids)
            assert {owners.setdefault(each, n) for each in ids} == {n}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (KEY, KEY.replace("Here is your room key.", "Sleep well!")),
        (KEY, KEY.replace(">= 5", ">= 9")),
        (KEY, KEY.replace("talk", "greet")),
        (KEY, KEY.replace("Hub", "Desk")),
        (KEY, KEY.replace("Ann", "Bob")),
        (REWARD, REWARD.replace("Clam the reward", "I want my money")),
        (REWARD, REWARD.replace("100", "50").replace("Take it.", "Well earned!")),
    ],
)
def test_a_row_with_a_rewritten_cell_keeps_its_ids(old, new):
    first = imported(BEGGAR, old)
    assert row_ids(imported(new, BEGGAR, previous=first)) == row_ids(first)[::-1]


def test_a_like_choice_that_does_something_else_is_not_the_one_that_was_deleted():
    first = imported('Hub;;"Buy a sword" once;;swords += 1;Ann;Here.')
    second = imported('Hub;;"Buy a shield" once;;shields += 1;Ann;Here.', previous=first)
    assert not first.transitions.keys() & second.transitions.keys()


def test_the_lines_of_a_state_keep_their_ids():
    def lines(*words, previous=None):
        return imported(*(f"Hub;;;;;Ann;{each};enter" for each in words), previous=previous)

    first = lines("Welcome, stranger.", "Wipe your feet.", "Lovely day.")
    second = lines("Who goes there?", "Wipe your feet!", "Welcome, stranger.", previous=first)
    old, new = ([line.id for line in lines_of(each)] for each in (first, second))
    assert (new[0] in old, new[1:]) == (False, [old[1], old[0]])


def test_a_renamed_state_keeps_its_id_and_a_later_namesake_gets_another():
    first = imported("Inn/Hubb;Road;leave", "Road;Inn/Hubb;enter")
    second = imported(*(rows := ("Tavern/Hub;Road;leave", "Road;Tavern/Hub;enter")), previous=first)
    assert (list(second.states), row_ids(second)) == (list(first.states), row_ids(first))
    third = imported(*rows, "Road;Inn;detour", "*;Road;fire", previous=second)
    assert (id_of(third, "Tavern"), id_of(third, "Inn") in first.states) == (id_of(first, "Inn"), False)
