"""A seeded game of any size: characters with schedules, moods and scenes, in a project with translations.

`python -m tests.benchmarks.whole_game FOLDER [CHARACTERS]` writes one.
"""

import json
import re
import sys
from pathlib import Path
from random import Random

from model.dialogue.translation.languages import update_language
from model.dialogue.translation.originals import originals_of
from model.project.loader import load_shared
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import save_chart
from tests.support.charts import build

CHARACTERS, LINES = 300, 100_000
LANGUAGES = ("french", "german", "spanish", "polish", "japanese")
_WORDS = """
    the a of and you I we they never always road mill harvest lantern winter river bridge letter promise
    remember think saw heard told brought lost found sold mended old quiet strange cold honest last
    before after tonight market brother captain bread salt debt north storm garden bell key door why if
    only perhaps
"""
_SYLLABLES = ("ma", "ri", "to", "bel", "an", "do", "ve", "sha", "lo", "ken", "ur", "fi", "na", "gor", "el")
_PLACES = ("mill", "harbour", "chapel", "market", "forge")
_FACES = ("smile", "frown", "shy", "angry")
_ACCENTS = dict(zip(LANGUAGES, ("éàû", "äöü", "ñáí", "łąż", "あいう"), strict=True))
_FORMS = {"polish": "{one}moneta{few}monety{other}", "japanese": "{other}"}
_SHARED = {
    "speakers": [{"name": "You", "colour": "#3d63dd"}],
    "variables": [
        {"name": "gold", "default": 20, "minimum": 0},
        {"name": "chapter", "default": 1},
        {"name": "player", "type": "text", "default": "Traveller"},
        {"name": "rumour", "type": "text"},
        *({"name": f"quest_{number}", "type": "bool"} for number in range(40)),
    ],
    "events": [
        {"name": "talk"},
        {"name": "gift", "fields": [{"name": "worth"}]},
        {"name": "alarm", "fields": [{"name": "place", "type": "text"}]},
        *({"name": name} for name in ("dawn", "dusk", "insult")),
    ],
    "queries": [{"name": "has_item", "parameters": [{"name": "item", "type": "text"}]}],
    "commands": [{"name": "give_item", "parameters": [{"name": "item", "type": "text"}]}],
}
_LINKED = ("haggling", "small_talk", "errand")


class _Writer:
    """Writes one chart's scenes, and counts its lines and choices."""

    def __init__(self, dice, speaker):
        self.dice, self.speaker, self.count = dice, speaker, 0

    def words(self, least=4, most=16):
        self.count += 1
        words = self.dice.choices(_WORDS.split(), k=self.dice.randint(least, most))
        extras = ("{player}", "{gold} {plural gold}{one}coin{other}coins{/plural}", "{italic}so{/italic}")
        for extra, odds in zip(extras, (0.06, 0.02, 0.02), strict=True):
            if self.dice.random() < odds:
                words.insert(self.dice.randrange(1, len(words)), extra)
        return " ".join(words).capitalize() + self.dice.choice("..?!")

    def lines(self, least, most, depth=0):
        for _ in range(self.dice.randint(least, most)):
            face = f"{self.speaker} ({self.dice.choice(_FACES)})"
            [who] = self.dice.choices((self.speaker, face, "You", ""), (5, 2, 2, 1))
            yield f"{'    ' * depth}{who}: {self.words()}"

    def topic(self, guards):
        guard = f" [{self.dice.choice(guards)}]" if self.dice.random() < 0.4 else ""
        yield f'"{self.words(2, 6)}"{guard}{self.dice.choice(("", " once")) if not guard else ""}:'
        yield from self.lines(2, 6, 1)
        if self.dice.random() < 0.5:
            for change in ("trust += 1", "trust -= 1"):
                yield f'    "{self.words(2, 6)}":'
                yield f"        {change}"
                yield from self.lines(1, 4, 2)
        if self.dice.random() < 0.3:
            yield f"    if {self.dice.choice(guards)}:"
            yield from self.lines(1, 3, 2)
            effects = (
                f"quest_{self.dice.randrange(40)} = true",
                f'rumour = "{self.dice.choice(_PLACES)}"',
                'give_item("letter")',
                "gold += 2",
            )
            yield f"        {self.dice.choice(effects)}"
        yield "    -> topics"

    def scene(self, lines, guards):
        goal = self.count + lines
        script = [*self.lines(2, 4), "== topics", *self.lines(1, 1)]
        while self.count < goal - 6:
            script += self.topic(guards)
        script += [f'"{self.words(2, 3)}":', *self.lines(1, 1, 1)]
        return {"kind": "scene", "scene": script + list(self.lines(*[max(0, goal - self.count)] * 2))}


def _linked_chart(key, dice, lines):
    scene = _Writer(dice, "Stranger").scene(lines, ["trust > 1", "gold >= 5"])
    return build(
        {"Talking": scene, "Over": {"kind": "final"}},
        "Talking -> Over: done",
        key=key,
        variables=[{"name": "trust"}],
        speakers=[{"name": "Stranger"}],
    )


def _character(key, dice, lines, neighbour):
    name = key.partition("_")[0].capitalize()
    writer = _Writer(dice, name)
    guards = ["trust >= 3", "gold >= 5", 'has_item("letter")', f"quest_{dice.randrange(40)}", "chapter > 1"]
    guards += [f'rumour == "{dice.choice(_PLACES)}"', 'active("Cross")']
    if neighbour:
        guards += [f"{neighbour}.friendly", f'active("{neighbour}/Asleep")']
    states = {
        "Life": {"kind": "parallel"},
        "Life/Day/Working": {},
        "Life/Day/Asleep": {},
        "Life/Day/Hiding": {"enter": list(writer.lines(1, 2))},
        "Life/Mood/Calm": {},
        "Life/Mood/Cross": {"enter": list(writer.lines(1, 2))},
        "Life/Talk/Idle": {},
    }
    arrows = [
        "Working -> Asleep: dusk",
        "Asleep -> Working: dawn",
        f'Working -> Hiding: alarm [event.place == "{dice.choice(_PLACES)}"]',
        "Hiding -> Working: after 3",
        "Calm -> Cross: insult / trust -= 2",
        "Cross -> Calm: gift [event.worth > 2] / trust += 1",
    ]
    if dice.random() < 0.2:
        arrows.append(f'Cross -> : insult / broadcast alarm(place="{dice.choice(_PLACES)}")')
    if dice.random() < 0.3:
        states["Life/Talk/Aside"] = {"link": f"../common/{dice.choice(_LINKED)}.chart.json"}
        arrows += ['Idle -> Aside: gift [active("Calm")]', "Aside -> Idle: done"]
    scenes = max(1, lines // 60)
    for number in range(1, scenes + 1):
        share = (lines - writer.count) // (scenes + 1 - number)
        states[f"Life/Talk/Chapter {number}"] = writer.scene(share, guards)
        guard = f" [chapter == {number}]" if number < scenes else ""
        arrows += [f"Idle -> Chapter {number}: talk{guard}", f"Chapter {number} -> Idle: done"]
    return build(
        states,
        *arrows,
        key=key,
        variables=[{"name": "trust", "minimum": -10, "maximum": 10}],
        outputs=[{"name": "friendly", "expression": "trust >= 5"}],
        speakers=[{"name": name, "colour": f"#{dice.randrange(2**24):06x}"}],
    )


def _translate(chart, path, languages, dice):
    """Nearly everything, as in a game that is still being written."""
    originals = [each for each in originals_of(chart, load_shared(path)) if dice.random() < 0.98]
    for language in languages:
        vowels = str.maketrans("aeo", _ACCENTS[language])
        texts = {each.id: _outside_braces(each.words, vowels) for each in originals}
        forms = _FORMS.get(language, "{one}coin{other}")
        texts = {key: re.sub(r"\{one\}.*?\{other\}", forms, text) for key, text in texts.items()}
        update_language(chart, path, language, texts)


def _outside_braces(words, table):
    return "".join(x if x.startswith("{") else x.translate(table) for x in re.split(r"(\{.*?\})", words))


def write_game(folder, characters=CHARACTERS, lines=LINES, languages=LANGUAGES, targets=("renpy",), seed=0):
    """Gives the characters' paths. The project is `folder/charts`, and Ren'Py's game is `folder/game`.

    One character in ten is a lead, with five times the lines of the rest.
    """
    dice, project = Random(seed), folder / "charts"
    (project / "common").mkdir(parents=True)
    (folder / "game").mkdir(exist_ok=True)
    exports = [{"to": each, "folder": ".." if each == "renpy" else f"../{each}"} for each in targets]
    (project / PROJECT_FILE).write_text(json.dumps({"format": 1, "exports": exports, **_SHARED}, indent=2))
    weights = [5 if number % 10 == 0 else 1 for number in range(characters)]
    charts = {
        project / "common" / f"{key}.chart.json": _linked_chart(key, dice, min(40, lines // characters))
        for key in _LINKED
    }
    keys = []
    for number, weight in enumerate(weights):
        neighbour = dice.choice(keys) if number % 4 == 1 else ""
        keys.append(f"{''.join(dice.choices(_SYLLABLES, k=3))}_{number}")
        path = project / _PLACES[number % len(_PLACES)] / f"{keys[-1]}.chart.json"
        charts[path] = _character(keys[-1], dice, round(lines * weight / sum(weights)), neighbour)
    for path, chart in charts.items():
        path.parent.mkdir(exist_ok=True)
        save_chart(chart, path)
    for path, chart in charts.items():
        _translate(chart, path, languages, dice)
    return list(charts)[len(_LINKED) :]


if __name__ == "__main__":
    size = int(sys.argv[2]) if sys.argv[2:] else CHARACTERS
    write_game(Path(sys.argv[1]), size, LINES * size // CHARACTERS)
