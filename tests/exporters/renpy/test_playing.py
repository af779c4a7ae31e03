"""Dialogue in the real engine."""

import json
import random

import pytest

from model.compiler.codegen.loading import character_class
from model.compiler.lowering import compile_chart
from model.script.syntax.triggers import format_choice
from model.script.syntax.words import format_literal
from tests.support.charts import SAMPLE_KEYS, build, sample
from tests.support.renpy_harness.game import Game, on_every_renpy

pytestmark = on_every_renpy

AWKWARD = [
    "[gold] [[x]] ] [",
    "{b}not bold{/b} {{ } {",
    "100% sure, %s %(gold)s %%",
    "\"double\" 'single' `back` \"\"\" '''",
    "back\\slash \\n \\u0041 \\",
    "你好，世界\u3000【名｜な】【【 한글",
    "🙂 👩\u200d🚀 é",
    "two  spaces   three,\ttab,\u00a0hard",
    "__init [__x] a.__b # not a comment",
    "__anon ___x é__y \\__z",
    "first\nsecond",
]


def host_script(program):
    """Defines every name that the chart needs. Commands are labels that say what they were given."""
    lines = [f"default {v.name} = {v.default!r}" for v in program.variables.values() if v.game]
    lines.append('define dumps = __import__("json").dumps')
    lines += [f"define {each.name} = lambda *args: True" for each in program.queries.values()]
    return lines + [
        f'label {each.name}(*args):\n    $ given = dumps(args)\n    "{each.name} [given!q]"\n    return'
        for each in program.commands.values()
    ]


class Stage:
    """The same host for the simulator's machine."""

    def __init__(self, program, variables, seen):
        self.__dict__, self.seen = variables, seen
        for each in program.queries.values():
            setattr(self, each.name, lambda *args: True)
        for each in program.commands.values():
            setattr(self, each.name, lambda *args, name=each.name: seen.append(f"{name} {json.dumps(args)}"))

    def say(self, line):
        self.seen.append(f"{line.speaker}: {line.text}" if line.speaker else line.text)


def wander(program, variables, seen, steps):
    """Plays the simulator's machine at random. Gives the script that makes the same inputs."""
    dice, name = random.Random(program.key), f"npc_{program.key}"
    npc, script = character_class(program)(Stage(program, variables, seen)), []
    for _ in range(16):
        events = [each for each in program.events if each.name in npc.events()]
        if events and dice.random() < 0.7:
            event = dice.choice(events)
            fields = {each.name: dice.randint(0, 12) for each in event.fields}
            npc.send(event.name, **fields)
            script.append(f"$ {name}.send({event.name!r}, **{fields!r})")
        else:
            npc.tick(count := dice.randint(1, 6))
            script.append(f"$ {name}.tick({count})")
        while captions := [each.text for each in npc.choices]:
            seen.append(captions)
            npc.choose(place := dice.randrange(len(captions)))
            steps += ["run", ("choose", captions[place])]
        seen.append(", ".join(npc.states))
        script += [f"call {name}_play", f'$ where = ", ".join({name}.states)', '"[where!q]"']
    return script


def test_the_samples_pass_lint_and_play_as_in_the_simulator(tmp_path):
    programs = [compile_chart(sample(key)) for key in SAMPLE_KEYS]
    variables = {v.name: v.default for each in programs for v in each.variables.values() if v.game}
    hosts = {line.split("=")[0]: line for each in programs for line in host_script(each)}
    expected, steps = [], []
    inputs = [line for each in programs for line in wander(each, variables, expected, steps)]
    script = "\n".join([*hosts.values(), "label start:", *(f"    {line}" for line in [*inputs, "return"])])
    game = Game(tmp_path, script)
    for key in SAMPLE_KEYS:
        game.export(sample(key))
    game.lint()
    assert game.play(*steps, "run").transcript == expected
    assert len(steps) > 40


def test_awkward_text_is_shown_exactly(tmp_path):
    said = "\n".join(f"Odd: {format_literal(text)}" for text in AWKWARD)
    name = '[A] {b} 5% "x" \\ [__y]'
    chart = build(
        "A B C",
        f"A -> B: talk /\n{said}\n: {{italic}}a{{bold}}b{{/bold}}{{/italic}}{{pause}}c",
        "C -> : echo / : <{event.text}>",
        events=[{"name": "echo", "fields": [{"name": "text", "type": "text"}]}],
        speakers=[{"name": "Odd", "display": name}],
    )
    echo = next(reversed(chart.transitions.values()))
    chart = chart.put(echo.but(actions=(echo.actions[0].but(id='Link/"1"_é'),)))
    start, end = (chart.tree.lookup(each)[0] for each in "BC")
    template = next(iter(chart.transitions.values())).but(source=start, targets=(end,), actions=())
    chart = chart.put(
        *(
            template.but(id=f"Link 1/é {number}", trigger=format_choice(format_literal(text), False))
            for number, text in enumerate(AWKWARD)
        )
    )
    encoded = json.dumps(AWKWARD).encode().hex()
    game = Game(tmp_path, f"""
        default gold = 1
        define texts = __import__("json").loads(bytearray.fromhex("{encoded}").decode())
        label start:
            $ npc_npc.talk()
            call npc_npc_play
            $ [npc_npc.echo(text=each) for each in texts]
            call npc_npc_play
            return
    """).export(chart)  # fmt: skip
    game.lint()
    assert game.play("run", ("choose", AWKWARD[2]), "run").transcript == [
        *(f"{name}: {text}" for text in AWKWARD),
        "abc",
        AWKWARD,
        *(f"<{text}>" for text in AWKWARD),
    ]


@pytest.fixture(scope="module")
def village(renpy, tmp_path_factory):
    """One launch, in which each line that begins with "#" starts the part that one test reads."""
    commands = [{"name": name, "parameters": [{"name": "n"}]} for name in ("ring", "wave")]
    porter = build(
        "Idle Asked Far",
        "Idle -> : work /\nring(1)\nPorter: One.\nring(2)\nwave(3)\nPorter: Two.",
        "Idle -> : count /\nn += 1\nPorter: Count {n}.",
        "Idle -> : echo / ring(9)",
        "Idle -> : leave / ring(-1)",
        "Idle -> : shout /\nbroadcast alarm\nring(4)",
        "Idle -> : greet / Eileen: Hello.",
        "Idle -> Asked: ask",
        'Asked -> Idle: "Yes"',
        'Asked -> Idle: "Never" [n < 0]',
        'Far -> Idle: "Away"',
        key="porter",
        variables=[{"name": "n"}],
        commands=commands,
        events=[{"name": "alarm"}],
        speakers=[{"name": "Porter"}, {"name": "Eileen", "renpy_character": "e"}],
    )
    mover = build("A", "A -> : go / move()", key="mover", commands=[{"name": "move"}])
    game = Game(tmp_path_factory.mktemp("village"), """
        define e = Character("Eileen of the game")
        define config.menu_include_disabled = True
        default second = cuechart_porter.Npc()
        default rung = []
        init python:
            def ring(n):
                rung.append(n)
                if n == 9:
                    npc_porter.count()
                if n == -1:
                    renpy.jump("left")
            def failure(work):
                try:
                    work()
                except Exception as error:
                    return str(error)
            class Quiet(object):
                heard = ()
                def ring(self, n):
                    self.heard += (n,)
        label wave(n):
            "Waving [n] after [rung]."
            return
        label start:
            "# order"
            $ npc_porter.work()
            "Settled with [rung]."
            call npc_porter_play
            "# instances"
            $ npc_porter.count(), second.count(), second.count()
            call npc_porter_play(second)
            call npc_porter_play
            $ quiet = Quiet()
            $ cuechart_porter.Npc(quiet).echo()
            "Own host heard [quiet.heard]."
            "# calling back"
            $ npc_porter.echo()
            call npc_porter_play
            $ npc_porter.count(), npc_porter.take_cues(), npc_porter.leave()
            "Not reached."
        label left:
            "Count is [npc_porter.vars.n]."
            "# broadcast"
            $ rung = []
            $ npc_porter.shout()
            $ kinds = " ".join(each.kind for each in npc_porter.take_cues())
            "[rung] [kinds]"
            "# cast"
            $ npc_porter.greet()
            call npc_porter_play
            "# engine names"
            $ message = failure(npc_mover.go)
            "[message]"
            "# disabled"
            $ npc_porter.ask()
            call npc_porter_play
            return
    """).export(porter).export(mover)  # fmt: skip
    parts = {}
    for row in game.play("run").transcript:
        if isinstance(row, str) and row.startswith("# "):
            part = parts[row[2:]] = []
        else:
            part.append(row)
    return parts


def test_a_function_runs_at_once_unless_a_cue_waits_and_a_label_runs_between_lines(village):
    assert village["order"] == ["Settled with [1].", "Porter: One.", "Waving 3 after [1, 2].", "Porter: Two."]


def test_instances_of_one_chart_are_separate_and_may_have_their_own_host(village):
    assert village["instances"] == [
        "Porter: Count 1.", "Porter: Count 2.", "Porter: Count 1.", "Own host heard (9,).",
    ]  # fmt: skip


def test_a_command_may_send_an_event_or_jump_away(village):
    assert village["calling back"] == ["Porter: Count 2.", "Count is 3."]


def test_a_broadcast_that_nobody_hears_holds_up_no_command(village):
    assert village["broadcast"] == ["[4] broadcast"]


def test_a_speaker_may_be_one_of_the_games_characters(village):
    assert village["cast"] == ["Eileen of the game: Hello."]


def test_the_engines_own_names_are_not_the_host(village):
    assert village["engine names"] == ["mover: the game lacks chart_move (move is Ren'Py's own name)"]


def test_a_game_that_shows_disabled_choices_lists_only_those_of_active_states(village):
    assert village["disabled"] == [["Yes", "Never"]]
