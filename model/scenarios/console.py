"""Playing a chart by typing. It takes the lines that a scenario does, and some shorter ones."""

import re
from pathlib import Path

from model.engine.facade.cues import Line
from model.errors import InputError
from model.scenarios.binding import Binding, Unmet
from model.scenarios.files import free_file, save_scenario
from model.scenarios.making import scenario_of
from model.scenarios.scenario import INPUTS, Scenario, Statement
from model.scenarios.statements import parse_statement
from model.scenarios.tokens import Misspelt, Tokens
from model.script.diagnostics import did_you_mean
from model.script.syntax.quoting import DOUBLE_QUOTED
from model.script.syntax.triggers import hears
from model.simulation.clock import countdowns
from model.simulation.knobs import knobs_of
from model.simulation.playable import Playable
from model.simulation.playthrough import Answer, Choose, Input, Send, SetVariable, Start, Tick
from model.simulation.prospects import takers
from model.simulation.session import Session
from model.simulation.steps import Step
from model.simulation.timeline import Timeline
from model.simulation.why_not import verdicts_on, why_ignored
from model.simulation.wording import arrow_text, change_text, cue_text, states_text, ticks_text, value_text

HELP = """\
  EVENT, EVENT field=3       send an event         1, 2, 3...    take a choice
  tick, tick 7               let time pass         refresh       look at the game again
  set gold = 5               set a variable        look          values, answers and timers
  answer has("key") = true   answer a query        why           what stops each arrow from here
  dice succeed, dice fail    force the next roll   back, restart
  save TITLE                 keep as a scenario    help, quit
  Start with / if an event has the same name as one of these."""
_WORDS = (*INPUTS, "look", "why", "back", "restart", "save", "help", "quit", "exit")
_FIELD = re.compile(rf'(?:([^\s=,"]+)\s*=\s*)?({DOUBLE_QUOTED}|[^\s,]+)')


class Console:
    def __init__(self, playable: Playable, path: Path, start: Start, language: str = "") -> None:
        self._playable, self._path, self._language = playable, path, language
        self._session, self._binding = Session(Timeline(playable, start)), Binding(Scenario(()), playable)
        self.closed = False

    def opening(self) -> list[str]:
        return ["Type an event or a choice's number. help lists the rest.", *self._tell(0)]

    def hear(self, typed: str) -> list[str]:
        """The lines to show in answer. A slip is answered too, and changes nothing."""
        try:
            return self._obey(typed.strip()) if typed.strip() else self._options()
        except (Misspelt, Unmet, InputError) as slip:
            return [f"? {slip}"]

    def _obey(self, typed: str) -> list[str]:
        session, timeline = self._session, self._session.timeline
        word, _, rest = typed.removeprefix("/").partition(" ")
        offered = timeline.player.moment.offered
        if typed.isascii() and typed.isdecimal() and len(typed) < 9 and offered:
            if not 1 <= int(typed) <= len(offered):
                raise Misspelt(f"the choices run from 1 to {len(offered)}")
            return self._give(Choose(offered[int(typed) - 1]))
        if event := self._event(
            rest if word == "send" else typed, word.lower() not in _WORDS or word == "send"
        ):
            return self._give(self._binding.event(event))
        match word.lower():
            case verb if verb in INPUTS:
                return self._give(self._binding.input(parse_statement(f"{verb} {rest}"), timeline.player))
            case "back" | "restart":
                session.go_to(timeline.position - 1 if word.lower() == "back" else 0)
                return self._tell(timeline.position)
            case "look":
                return [
                    *(
                        f"  {k.title} = {k.value if k.kind == 'output' else value_text(k.value)}"
                        for k in knobs_of(timeline.player)
                    ),
                    *self._options(),
                ]
            case "why":
                return [
                    f"  {arrow_text(self._playable, x.arrow)}. {x.reason}"
                    for x in verdicts_on(timeline, (), {})
                ]
            case "save":
                file = free_file(self._path, rest)
                save_scenario(scenario_of(self._playable, timeline.playthrough(timeline.position)), file)
                return [f"Saved {file}"]
            case "help":
                return HELP.splitlines()
            case "quit" | "exit":
                self.closed = True
                return []
        hint = did_you_mean(word, [*self._playable.events_by_name, *_WORDS])
        raise Misspelt(f"{typed[:60]} is not an event or a command.{hint or ' Type help.'}")

    def _event(self, typed: str, or_unknown: bool) -> Statement | None:
        """Fields may be given by name or in order, with or without brackets."""
        known = [x for x in self._playable.events_by_name if re.match(re.escape(x) + r"($|[\s(])", typed)]
        name = max(known, key=len, default=re.split(r"[\s(]", typed)[0])
        listened = (x for each in self._playable.program.transitions.values() for x in each.events)
        if not known and not (or_unknown and name and any(hears(each, name) for each in listened)):
            return None
        declared = [each.name for each in self._playable.events_by_name[name].fields] if known else []
        rest, fields = typed[len(name) :].strip(), []
        for place, (field, value) in enumerate(
            _FIELD.findall(rest[1:].removesuffix(")") if rest[:1] == "(" else rest)
        ):
            if not field and place >= len(declared):
                raise Misspelt(f"{name} takes ({', '.join(declared)})")
            fields.append((field or declared[place], Tokens(value).value()))
        if missing := [each for each in declared if each not in dict(fields)]:
            raise Misspelt(f"{name} needs {missing[0]}: type {name} {missing[0]}=...")
        return Statement("send", (name,), fields=tuple(fields))

    def _give(self, input: Input) -> list[str]:
        session, timeline, lines = self._session, self._session.timeline, list[str]()
        if isinstance(input, Tick):
            for going in session.wait(input.count):
                lines += self._story(timeline.current)
                if not going:
                    break
        else:
            first = timeline.position + 1
            session.adjust(input) if isinstance(input, SetVariable | Answer) else session.give(input)
            lines = [
                each for n in range(first, timeline.position + 1) for each in self._story(timeline.step(n))
            ]
        if isinstance(input, Send) and timeline.current.quiet:
            lines.append(f"  Ignored. {why_ignored(timeline.player, input)[0].reason}")
        return [*lines, *self._options()]

    def _tell(self, number: int) -> list[str]:
        self._session.go_to(number)
        return [*self._story(self._session.timeline.current), *self._options()]

    def _story(self, step: Step) -> list[str]:
        return [
            *(
                cue_text(x.translated(self._language)) if isinstance(x, Line) else f"  * {cue_text(x)}"
                for x in step.cues
            ),
            *(
                f"  {change_text(self._playable, each)}"
                for micro in step.microsteps
                for each in micro.changes
            ),
            *(f"  log: {each}" for micro in step.microsteps for each in micro.logs),
        ]

    def _options(self) -> list[str]:
        playable, player, remark = self._playable, self._session.timeline.player, self._session.remark
        moment, unit = player.moment, playable.program.tick
        ready = takers(player, {})
        events = [
            each.name + (f"({', '.join(field.name for field in each.fields)})" if each.fields else "")
            for each in playable.game_events
            if each.id in ready or (each.fields and player.character.listens_for(each.name))
        ]
        where = "finished in" if moment.configuration.finished else "in"
        notes = [
            f"{where} {states_text(playable, moment.states)}",
            *(f"timer in {ticks_text(each.left, unit)}" for each in countdowns(moment)[:1]),
            *([f"events: {', '.join(events[:20])}"] if events else []),
        ]
        choices = enumerate(playable.choices(moment, self._language), 1)
        return [
            *([f"! {remark.text}"] if remark else []),
            f"[{'; '.join(notes)}]",
            *(f"  {n}. {x.text}" for n, x in choices),
        ]
