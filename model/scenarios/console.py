"""A text console for playing a chart. It accepts scenario inputs, and shorter forms of them."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from model.engine.facade.cues import Line
from model.errors import InputError
from model.scenarios.binding import ExpectationError, ScenarioBinding
from model.scenarios.files import save_scenario, unused_scenario_path
from model.scenarios.generation import record_scenario
from model.scenarios.scenario import INPUTS, Scenario, Statement
from model.scenarios.statement_parser import parse_statement
from model.scenarios.tokens import ScenarioSyntaxError, TokenStream
from model.script.diagnostics import did_you_mean
from model.script.syntax.quoting import DOUBLE_QUOTED
from model.script.syntax.triggers import hears
from model.simulation.conversation import can_read_on, full_menu
from model.simulation.countdowns import countdowns, current_wait, menu_countdown
from model.simulation.editable_values import editable_values_of
from model.simulation.enabled_transitions import enabled_by_event
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    Answer,
    Choose,
    Input,
    NextLine,
    Send,
    SetVariable,
    Start,
    TimeInput,
)
from model.simulation.session import DebugSession
from model.simulation.steps import Step
from model.simulation.timeline import Timeline
from model.simulation.why_not import explain_selection, why_ignored
from model.simulation.wording import (
    call_text,
    change_text,
    countdown_text,
    cue_text,
    states_text,
    transition_text,
    value_text,
)
from model.wording import abridged

HELP = """\
  EVENT, EVENT field=3       send an event         1, 2, 3...    take a choice
  Enter                      next line of a scene  read          on to the scene's next menu
  tick, tick 7               let time pass         refresh       look at the game again
  wait 2.5 seconds           let seconds pass      wait          on to the next timer
  done walk, done find = 3   finish a task         fail walk     fail one
  set gold = 5               set a variable        look          values, answers and timers
  answer has("key") = true   answer a query        why           what stops each arrow from here
  dice succeed, dice fail    force the next roll   back, restart, shut down
  save TITLE                 keep as a scenario    help, quit
  Start with / if an event has the same name as one of these."""
_MAX_EVENTS = 20
_COMMANDS = (*INPUTS, "look", "why", "back", "restart", "save", "help", "quit", "exit")
_FIELD = re.compile(rf'(?:([^\s=,"]+)\s*=\s*)?({DOUBLE_QUOTED}|[^\s,]+)')


class Console:
    def __init__(self, playable: PlayableChart, path: Path, start: Start, language: str = "") -> None:
        self._playable = playable
        self._path = path
        self._language = language
        self._session = DebugSession(Timeline(playable, start))
        self._binding = ScenarioBinding(Scenario(()), playable)
        self.closed = False

    def opening(self) -> list[str]:
        return ["Type an event or a choice's number. help lists the rest.", *self._show_step(0)]

    def hear(self, typed: str) -> list[str]:
        """Runs one typed line, and returns the output. Invalid input gives a message and changes nothing."""
        try:
            if not typed.strip() and can_read_on(self._session.timeline.runner):
                return self._apply(NextLine())
            if not typed.strip() and (wait := current_wait(self._session.timeline.runner)):
                return self._apply(wait.wait)
            return self._run_line(typed.strip()) if typed.strip() else self._prompt_lines()
        except (ScenarioSyntaxError, ExpectationError, InputError) as error:
            return [f"? {error}"]

    def _run_line(self, typed: str) -> list[str]:
        session = self._session
        timeline = self._session.timeline
        word, _, rest = typed.removeprefix("/").partition(" ")
        offered = timeline.runner.run_state.offered
        if typed.isascii() and typed.isdecimal() and len(typed) < 9 and offered:
            if not 1 <= int(typed) <= len(offered):
                raise ScenarioSyntaxError(f"the choices run from 1 to {len(offered)}")
            return self._apply(Choose(offered[int(typed) - 1]))
        if event := self._event(
            rest if word == "send" else typed, word.lower() not in _COMMANDS or word == "send"
        ):
            return self._apply(self._binding.event(event))
        match word.lower():
            case "read" if not rest and can_read_on(timeline.runner):
                return [*self._run_steps(session.read_on()), *self._prompt_lines()]
            case "wait" if not rest and (timers := countdowns(timeline.runner.run_state)):
                return self._apply((menu_countdown(timeline.runner) or timers[0]).wait)
            case verb if verb in INPUTS:
                return self._apply(self._binding.input(parse_statement(f"{verb} {rest}"), timeline.runner))
            case "back":
                return self._show_step(timeline.position - 1)
            case "restart":
                return self._show_step(0)
            case "look":
                return [
                    *(
                        f"  {k.title} = {k.value if k.kind == 'output' else value_text(k.value)}"
                        for k in editable_values_of(timeline.runner)
                    ),
                    *self._prompt_lines(),
                ]
            case "why":
                return [
                    f"  {transition_text(self._playable, x.transition)}. {x.reason}"
                    for x in explain_selection(timeline, (), {})
                ]
            case "save":
                file = unused_scenario_path(self._path, rest)
                save_scenario(record_scenario(self._playable, timeline.playthrough(timeline.position)), file)
                return [f"Saved {file}"]
            case "help":
                return HELP.splitlines()
            case "quit" | "exit":
                self.closed = True
                return []
        hint = did_you_mean(word, [*self._playable.events_by_name, *_COMMANDS])
        raise ScenarioSyntaxError(f"{typed[:60]} is not an event or a command.{hint or ' Type help.'}")

    def _event(self, typed: str, or_unknown: bool) -> Statement | None:
        """Parses an event. Its fields may be given by name or in order, with or without brackets."""
        known = [x for x in self._playable.events_by_name if re.match(re.escape(x) + r"($|[\s(])", typed)]
        name = max(known, key=len, default=re.split(r"[\s(]", typed)[0])
        listened = (x for each in self._playable.program.transitions.values() for x in each.events)
        if not known and not (or_unknown and name and any(hears(each, name) for each in listened)):
            return None
        declared = [each.name for each in self._playable.events_by_name[name].fields] if known else []
        rest = typed[len(name) :].strip()
        fields = []
        for index, (field, value) in enumerate(
            _FIELD.findall(rest[1:].removesuffix(")") if rest[:1] == "(" else rest)
        ):
            if not field and index >= len(declared):
                raise ScenarioSyntaxError(f"{name} takes ({', '.join(declared)})")
            fields.append((field or declared[index], TokenStream(value).value()))
        if missing := [each for each in declared if each not in dict(fields)]:
            raise ScenarioSyntaxError(f"{name} needs {missing[0]}: type {name} {missing[0]}=...")
        return Statement("send", (name,), fields=tuple(fields))

    def _apply(self, input: Input) -> list[str]:
        session = self._session
        timeline = self._session.timeline
        if isinstance(input, TimeInput):
            lines = self._run_steps(session.wait(input))
        else:
            first = timeline.position + 1
            if isinstance(input, SetVariable | Answer):
                session.apply_setting(input)
            else:
                session.apply(input)
            lines = [
                each
                for n in range(first, timeline.position + 1)
                for each in self._step_lines(timeline.step(n))
            ]
        if isinstance(input, Send) and timeline.current.quiet:
            lines.append(f"  Ignored. {why_ignored(timeline.runner, input)[0].reason}")
        return [*lines, *self._prompt_lines()]

    def _run_steps(self, steps: Iterator[bool]) -> list[str]:
        lines = list[str]()
        for going in steps:
            lines += self._step_lines(self._session.timeline.current)
            if not going:
                break
        return lines

    def _show_step(self, number: int) -> list[str]:
        self._session.go_to(number)
        return [*self._step_lines(self._session.timeline.current), *self._prompt_lines()]

    def _step_lines(self, step: Step) -> list[str]:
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
            *(f"  * {each} is cancelled" for each in step.cancelled),
            *(f"  log: {each}" for micro in step.microsteps for each in micro.logs),
        ]

    def _prompt_lines(self) -> list[str]:
        playable = self._playable
        runner = self._session.timeline.runner
        message = self._session.message
        run_state = runner.run_state
        ready = enabled_by_event(runner, {})
        events = [
            each.name + (f"({', '.join(field.name for field in each.fields)})" if each.fields else "")
            for each in playable.game_events
            if each.id in ready or (each.fields and runner.character.listens_for(each.name))
        ]
        where = "finished in" if run_state.configuration.finished else "in"
        notes = [
            f"{where} {states_text(playable, run_state.states)}" if run_state.states else "not running",
            *(f"awaiting {call_text(x.name, x.args)}: type done {x.name}" for x in runner.tasks[:1]),
            *(f"awaiting {call_text(x.name, x.args)}" for x in runner.tasks[1:_MAX_EVENTS]),
            *(f"timer in {countdown_text(playable, each)}" for each in countdowns(run_state)[:1]),
            *([f"events: {', '.join(abridged(events, _MAX_EVENTS))}"] if events else []),
        ]
        notes += ["Enter goes on"] if can_read_on(runner) or current_wait(runner) else []
        if limit := menu_countdown(runner):
            notes.append(f"{countdown_text(playable, limit)} to choose; wait lets it run out")
        numbers = count(1)
        return [
            *([f"! {message.text}"] if message else []),
            f"[{'; '.join(notes)}]",
            *(
                f"  {next(numbers)}. {x.text}" if x.available else f"  -  {x.text} (locked: {x.reason})"
                for x in full_menu(runner, self._language)
            ),
        ]
