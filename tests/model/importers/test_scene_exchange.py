import random
from string import ascii_lowercase

from hypothesis import given
from hypothesis import strategies as st

from model.chart import script_text
from model.edits.scripts import set_script
from model.importers.line_matching import match_lines
from model.importers.scene_exchange import SceneVersions, take_back
from model.project.sharing import NO_SHARED
from model.versions.conflicts import resolve_conflict
from tests.support.charts import id_of
from tests.support.scenes import scene_chart

TALK = "Ann: The mill is shut.\nAnn: Nobody knows why.\nAnn: Ask the baker.\nAnn: Good night."


def sentence(dice):
    return " ".join("".join(dice.choices(ascii_lowercase, k=5)) for _ in range(6))


def random_line(dice):
    return dice.choice(["Ann: {}", "Bo: {}", ": {}", '"{}":']).format(sentence(dice))


def reworded(dice, text):
    words = text.split(" ")
    words[dice.randrange(1, len(words) - 1)] = "".join(dice.choices(ascii_lowercase, k=4))
    return " ".join(words)


@given(st.integers(0, 10**6), st.sampled_from([5, 40, 200]))
def test_ids_follow_rewordings_moves_insertions_and_deletions(seed, size):
    dice = random.Random(seed)
    old = match_lines((), [random_line(dice) for _ in range(size)])
    rows = [(x.id, reworded(dice, x.text) if dice.random() < 0.4 else x.text) for x in old]
    for _ in range(size // 5):
        start = dice.randrange(len(rows))
        moved, rows[start : start + 3] = rows[start : start + 3], []
        place = dice.randint(0, len(rows))
        rows[place:place] = [(key, "    " + text) for key, text in moved]
        del rows[dice.randrange(len(rows))]
        # By another speaker: the same one in a deleted line's place is that line, rewritten.
        rows.insert(dice.randint(0, len(rows)), (None, f"Cy: {sentence(dice)}"))
    new, known = match_lines(old, [text for _, text in rows]), {line.id for line in old}
    assert [line.id if line.id in known else None for line in new] == [key for key, _ in rows]
    assert len({line.id for line in new}) == len(new)


def origins(before, after):
    old = match_lines((), before.split("|"))
    places = {line.id: index for index, line in enumerate(old)}
    return [places.get(line.id) for line in match_lines(old, after.split("|"))]


def test_equal_lines_move_with_their_neighbours():
    before, after = '"A":|X: Hm.|-> top|"B":|X: Hm.|-> top', '"B":|X: Hm.|-> top|"A":|X: Hm.|-> top'
    assert origins(before, after) == [3, 4, 5, 0, 1, 2]


def test_a_line_that_is_rewritten_in_place_keeps_its_id_but_another_kind_does_not_take_it():
    assert origins("X: One|X: Yes|X: Two", "X: One|X: Of course|X: Two") == [0, 1, 2]
    assert origins("X: One|X: Yes|X: Two", 'X: One|"Yes":|X: Two') == [0, None, 2]


def talk(chart):
    return chart.states[id_of(chart, "Talk")]


def both_changed(ours, theirs):
    chart = scene_chart(TALK)
    edited = set_script(chart, talk(chart).id, "scene", ours)
    return chart, take_back(edited, talk(edited), theirs, talk(chart).scene, NO_SHARED)[0]


def test_changes_on_both_sides_are_joined():
    before, after = both_changed(
        TALK.replace("shut", "closed"), TALK.replace("baker", "smith") + "\nShe goes."
    )
    assert script_text(talk(after).scene) == (
        TALK.replace("shut", "closed").replace("baker", "smith") + "\n: She goes."
    )
    assert [x.id for x in talk(after).scene[:4]] == [x.id for x in talk(before).scene]
    assert not after.conflicts


def test_a_line_changed_on_both_sides_is_a_conflict_that_holds_both():
    ours, theirs = TALK.replace("shut", "closed"), TALK.replace("shut", "burnt")
    _, after = both_changed(ours, theirs)
    [key] = after.conflicts
    sides = (resolve_conflict(after, key, side) for side in ("ours", "theirs"))
    assert [script_text(talk(each).scene) for each in sides] == [ours, theirs]


def test_a_text_with_no_base_replaces_nothing():
    chart = scene_chart(TALK)
    after, _ = take_back(chart, talk(chart), "Ann: The mill is shut.", None, NO_SHARED)
    assert (talk(after), len(after.conflicts)) == (talk(chart), 1)


def test_a_text_is_merged_against_the_version_that_it_came_from(tmp_path):
    versions, first = SceneVersions(tmp_path, "talk"), talk(scene_chart(TALK)).scene
    second = match_lines(first, [*TALK.split("\n"), "Ann: Wait."])
    assert versions.closest(TALK) is None
    versions.keep(first, sent=True)
    for _ in range(25):
        versions.keep(second, sent=False)
    assert versions.closest(TALK.replace("baker", "smith")) == first
    assert versions.closest(TALK.replace("baker", "smith") + "\nAnn: Wait.") == second
