"""Random scenes, and a small direct interpreter that says how each should play."""

import random

from tests.support.charts import build

DECLARED = {
    "variables": [{"name": "n", "minimum": 0, "maximum": 9}, {"name": "p"}],
    "queries": [{"name": "bag", "type": "int"}],
    "commands": [{"name": "give"}],
}
TESTS = {
    "n > 2": lambda world: world.n > 2,
    "n % 2 == 0": lambda world: world.n % 2 == 0,
    "bag() > 0": lambda world: world.given > 0,
    "false": lambda world: False,
}


def scene_chart(text, *arrows, **rest):
    """One scene, Talk, which is followed by Over."""
    states = {"Talk": {"kind": "scene", "scene": text}, "Over": {}, "Away": {}}
    return build(states, "Talk -> Over: done", *arrows, **(DECLARED | rest))


def random_scene(seed):
    """Sections as lists of tuples. Each begins with a line, so no loop runs without a pause."""
    dice, numbers = random.Random(seed), iter(range(10_000))
    count = dice.randint(1, 4)

    def block(section, depth):
        return [statement(section, depth) for _ in range(dice.randint(1, 4 - depth))]

    def statement(section, depth):
        kinds = ["say", "say", "add", "give", "jump", "leave", "call", "return"]
        kind = dice.choice(kinds + ["if", "menu", "menu", "once", "cycle"] * (depth < 3))
        number = next(numbers)
        if kind == "if":
            return kind, dice.choice([*TESTS]), block(section, depth + 1), block(section, depth + 1)
        if kind == "menu":
            choices = [
                (
                    f"c{next(numbers)}",
                    dice.random() < 0.5,
                    dice.choice([None, *TESTS]),
                    block(section, depth + 1),
                )
                for _ in range(dice.randint(1, 3))
            ]
            # An assignment keeps it apart from a menu that follows.
            return kind, choices, block(section, depth + 1) if dice.random() < 0.3 else []
        if kind == "once":
            return kind, number, block(section, depth + 1)
        if kind == "jump" and section < count and depth:
            return kind, dice.randrange(count)
        if kind == "call" and section < count + 1:
            return kind, dice.randrange(max(section + 1, count), count + 2), number
        if kind in ("add", "give", "cycle") or (
            kind in ("leave", "return") and depth and dice.random() < 0.5
        ):
            return kind, number
        return "say", number

    # The last two are only called, and take a value.
    return [[("say", next(numbers)), *block(section, 0)] for section in range(count + 2)]


def scene_text(sections):
    lines = []
    for number, body in enumerate(sections):
        lines += [f"== s{number}" + "(p)" * (number >= len(sections) - 2), *_lines(body)]
    return "\n".join(lines)


def _lines(block):
    def inside(body):
        return [f"    {line}" for line in _lines(body)]

    for kind, first, *rest in block:
        if kind == "if":
            yield from (f"if {first}:", *inside(rest[0]), "else:", *inside(rest[1]))
        elif kind == "menu":
            for words, once, test, body in first:
                yield f'"{words}"' + " once" * once + (f' [{test}] locked "no"' if test else "") + ":"
                yield from inside(body)
            yield from ["else:", *inside(rest[0])] if rest[0] else []
            yield "n += 0"
        elif kind == "once":
            yield from ("once:", *inside(rest[0]))
        elif kind == "cycle":
            yield from ("cycle:", f"    Ann: a{first}", f"    Ann: b{first}")
        else:
            yield {
                "say": f"Ann: l{first} {{n}} {{p}}",
                "add": "n += 1",
                "give": "give()",
                "jump": f"-> s{first}",
                "leave": "-> Away",
                "call": f"call s{first}({rest and rest[0]})",
                "return": "return",
            }[kind]


class _Leave(Exception):
    pass


class SceneInterpreter:
    """`run` yields the state, the line and the menu at each pause, and is sent the place of each choice."""

    def __init__(self, sections):
        self.sections, self.n, self.p, self.given, self.used = sections, 0, 0, 0, {}

    def run(self):
        section = 0
        while section < len(self.sections) - 2:
            try:
                yield from self._block(self.sections[section])
                section += 1
            except _Leave as leaving:
                section = leaving.args[0]
                if section in ("Away", "Over"):
                    yield section, None, []
        yield "Over", None, []

    def _menu(self, choices):
        shown = [
            (w, not t or TESTS[t](self), b) for w, once, t, b in choices if not (once and w in self.used)
        ]
        return shown if any(available for _, available, _ in shown) else []

    def _choose(self, line, shown):
        place = yield "Talk", line, [(words, available) for words, available, _ in shown]
        words, _, body = [each for each in shown if each[1]][place]
        self.used[words] = True
        yield from self._block(body)

    def _block(self, block):
        answered = False
        for place, (kind, first, *rest) in enumerate(block):
            if kind == "say":
                line, below = f"l{first} {self.n} {self.p}", block[place + 1 : place + 2]
                shown = self._menu(below[0][1]) if below and below[0][0] == "menu" else []
                answered = bool(shown)
                if shown:
                    yield from self._choose(line, shown)
                else:
                    yield "Talk", line, []
                continue
            if kind == "menu" and not answered:
                shown = self._menu(first)
                yield from self._choose(None, shown) if shown else self._block(rest[0])
            elif kind != "menu":
                yield from self._statement(kind, first, rest)
            answered = False

    def _statement(self, kind, first, rest):
        if kind == "add":
            self.n = min(9, self.n + 1)
        elif kind == "give":
            self.given += 1
        elif kind == "if":
            yield from self._block(rest[0] if TESTS[first](self) else rest[1])
        elif kind == "once" and first not in self.used:
            self.used[first] = True
            yield from self._block(rest[0])
        elif kind == "cycle":
            self.used[first] = turn = "b" if self.used.get(first) == "a" else "a"
            yield "Talk", f"{turn}{first}", []
        elif kind == "call":
            self.p = rest[0]
            try:
                yield from self._block(self.sections[first])
            except _Leave as leaving:
                if leaving.args[0] == "Away":
                    raise
        elif kind in ("jump", "leave", "return"):
            raise _Leave({"jump": first, "leave": "Away", "return": "Over"}[kind])
