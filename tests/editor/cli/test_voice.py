import csv
import hashlib
import shutil
import subprocess

import pytest

from editor.cli import main
from model.dialogue.lines import lines_of, revise
from model.dialogue.translation.languages import update_language
from model.dialogue.voice.status import voice_rows
from model.dialogue.voice.take_log import TAKE_LOG
from model.project.project_file import Project, load_project, save_project
from model.storage.chart_file import load_chart, save_chart
from model.versions.project_merge import merge_projects
from tests.support.scenes import scene_chart
from tests.support.voice import record

TEXT = """\
Ann (shy): Hello.
"Who are you?":
    Bob: I have {n} names.
: It rains.
: Chapter two #unvoiced"""


class Studio:
    def __init__(self, root):
        self.root, self.path, self.audio = root, root / "inn.chart.json", root / "game" / "vo"

    def line(self, number):
        return lines_of(load_chart(self.path))[number].id

    def deliver(self, number, take=1, name="{}.wav"):
        return record(self.audio / name.format(self.line(number)), take)

    def edit(self, number, **fields):
        save_chart(revise(load_chart(self.path), {self.line(number): fields}), self.path)

    def statuses(self, language=""):
        return [row.status for row in voice_rows({self.path: load_chart(self.path)}, language)]

    def run(self, way, *options):
        return main(["voice", way, str(self.root), *options])

    def script(self, name, *options):
        assert self.run("script", "-o", str(self.root / "out"), "--csv", *options) == 0
        with (self.root / "out" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def git(self, *words):
        who = "-c", "user.name=T", "-c", "user.email=t@example.org"
        subprocess.run(["git", *who, *words], cwd=self.root, check=True, capture_output=True)


@pytest.fixture
def studio(tmp_path):
    (root := tmp_path / "project").mkdir()
    save_project(Project(voice="game/vo"), root)
    save_chart(scene_chart(TEXT).but(key="inn"), root / "inn.chart.json")
    return Studio(root)


def test_a_recording_is_stale_while_the_line_has_other_words(studio):
    studio.deliver(0)
    assert studio.statuses() == ["recorded", "missing", "missing"]
    studio.edit(0, words="Good day.")
    assert studio.statuses()[0] == "stale"
    studio.edit(0, words="Hello.")
    assert studio.statuses()[0] == "recorded"


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"words": "I  have {bold}{p}{/bold} names."}, "recorded"),
        ({"note": "Slowly"}, "recorded"),
        ({"words": "I have {n} names?"}, "stale"),
        ({"words": 'I have {"no" if n else "some"} names.'}, "stale"),
        ({"speaker": "Ann"}, "stale"),
    ],
)
def test_only_what_is_heard_makes_a_recording_stale(studio, fields, status):
    studio.deliver(2)
    studio.statuses()
    studio.edit(2, **fields)
    assert studio.statuses()[1] == status


def test_an_empty_file_is_no_recording(studio):
    studio.deliver(0)
    (studio.audio / f"{studio.line(0)}.wav").write_bytes(b"")
    assert studio.statuses()[0] == "missing"


def test_a_new_take_or_a_confirmation_ends_staleness(studio, capsys):
    for number in (0, 2, 3):
        studio.deliver(number)
    assert studio.run("status") == studio.run("status", "--check") == 0
    studio.edit(0, words="Hi.")
    studio.edit(3, words="It pours.")
    assert studio.run("status", "--check") == 1
    assert "was recorded as: It rains." in capsys.readouterr().out
    studio.deliver(0, take=2)
    assert studio.run("confirm", "--line", "nothing") == 1
    assert studio.run("confirm", "--line", studio.line(3)) == 0
    assert studio.statuses() == ["recorded"] * 3


def test_a_line_reworded_while_its_script_is_with_the_actor_comes_back_stale(studio):
    studio.script("Ann lines")
    studio.edit(0, words="Hi.")
    studio.deliver(0)
    assert studio.statuses()[0] == "stale"
    (row,) = studio.script("Ann lines", "--needed")
    assert (row["text"], row["remark"]) == ("Hi.", "Recorded as: Hello.")
    studio.deliver(0, take=2)
    assert studio.statuses()[0] == "recorded"


def test_a_script_has_file_names_expression_direction_and_the_line_before(studio):
    studio.edit(0, note="Under her breath")
    studio.deliver(3)
    (ann,), (bob,), (narrator,) = (studio.script(f"{each} lines") for each in ("Ann", "Bob", "Narrator"))
    assert [ann[x] for x in ("file", "expression", "direction")] == [
        f"{studio.line(0)}.wav", "shy", "Under her breath",
    ]  # fmt: skip
    assert (bob["line before"], narrator["line before"]) == (
        "The player chooses: Who are you?",
        "Ann: Hello.",
    )
    assert "fills in {n}" in bob["remark"]
    shutil.rmtree(studio.root / "out")
    studio.script("Ann lines", "--needed")
    assert sorted(each.stem for each in (studio.root / "out").iterdir()) == ["Ann lines", "Bob lines"]


def test_the_line_before_names_a_speaker_that_is_a_value(studio):
    save_chart(scene_chart("{hero}: Who goes there?\nAnn: Only me.").but(key="inn"), studio.path)
    assert studio.script("Ann lines")[0]["line before"] == "{hero}: Who goes there?"


def test_a_script_with_someones_own_column_is_kept_as_a_copy(studio):
    studio.script("Ann lines")
    (studio.root / "out" / "Bob lines.csv").write_text("file,line before,text,best take\na,b,c,3\n")
    studio.script("Ann lines")
    assert [each.name for each in (studio.root / "out").glob("*old*")] == ["Bob lines (old 1).csv"]


def test_each_language_has_its_own_recordings_and_script(studio):
    update_language(load_chart(studio.path), studio.path, "fr", {studio.line(0): "Bonjour."})
    studio.deliver(0, name="fr/inn_{}.wav")
    assert (studio.statuses("fr"), studio.statuses()[0]) == (["recorded", *["untranslated"] * 2], "missing")
    update_language(load_chart(studio.path), studio.path, "fr", {studio.line(0): "Salut."})
    (row,) = studio.script("Ann fr", "-l", "fr")
    assert (row["text"], row["original"], row["status"]) == ("Salut.", "Hello.", "stale")
    assert studio.run("status", "-l", "de") == studio.run("status", "--actor", "Cy") == 1


def test_a_copied_charts_files_are_named_with_its_key(studio):
    save_chart(load_chart(studio.path).but(key="pub"), studio.root / "pub.chart.json")
    assert [row["file"] for row in studio.script("Ann lines")] == [
        f"{key}_{studio.line(0)}.ogg" for key in ("inn", "pub")
    ]


def test_yarn_ids_and_voice_tags_find_their_files(tmp_path):
    source = "title: Start\n---\nAnn: One. #line:Intro_01-a\nAnn: Two. #voice:g12\n===\n"
    (tmp_path / "tale.yarn").write_text(source)
    assert main(["import", str(tmp_path / "tale.yarn"), "-o", str(tmp_path)]) == 0
    for name in ("Intro_01-a.wav", "g12.WAV"):
        record(tmp_path / "voice" / name)
    assert main(["voice", "status", str(tmp_path), "--check"]) == 0
    assert not (tmp_path / "voice" / TAKE_LOG).exists()


def test_staleness_survives_a_merge_a_clone_and_renamed_files(studio, tmp_path):
    studio.deliver(3)
    studio.statuses()
    studio.git("init", "-b", "main")
    for branch, number in (("main", 3), ("one", 0), ("two", 2)):
        if branch != "main":
            studio.git("checkout", "-b", branch, "main")
        studio.deliver(number)
        studio.statuses()
        studio.git("add", ".")
        studio.git("commit", "-m", branch)
    studio.git("merge", "one", "-m", "Merge")
    studio.git("clone", ".", str(tmp_path / "clone"))
    clone = Studio(tmp_path / "clone")
    clone.path = clone.path.rename(clone.root / "tavern.chart.json")
    (clone.audio / f"{clone.line(0)}.wav").rename(clone.audio / f"inn_{clone.line(0)}.wav")
    clone.edit(0, words="Hi.")
    clone.edit(2, words="None.")
    assert clone.statuses() == ["stale", "stale", "recorded"]


def test_an_lfs_pointer_is_the_same_take_as_its_audio(studio):
    file = studio.deliver(0)
    studio.statuses()
    studio.edit(0, words="Hi.")
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    file.write_text(f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 204\n")
    assert studio.statuses()[0] == "stale"


def test_a_log_is_read_through_conflict_markers_and_never_written_over_when_damaged(studio, capsys):
    studio.deliver(0)
    studio.statuses()
    studio.edit(0, words="Hi.")
    log = studio.audio / TAKE_LOG
    log.write_bytes(b"<<<<<<< ours\r\n" + log.read_bytes() + b"=======\r\n>>>>>>> theirs\r\n")
    assert studio.statuses()[0] == "stale"
    log.write_text("{oops")
    assert (studio.run("status"), log.read_text()) == (1, "{oops")
    assert "line 1: is damaged" in capsys.readouterr().err


def test_the_voice_folder_is_merged_with_the_project(studio):
    assert merge_projects(Project(), Project(), load_project(studio.root)).voice == "game/vo"
