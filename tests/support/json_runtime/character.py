"""What the game calls, under the names of the Python export, so that the Python driver can play it."""

import math
import warnings
from copy import deepcopy
from fractions import Fraction
from types import SimpleNamespace

from clock import END_OF_TIME, HALF, LONGEST_WAIT, SECOND, SLACK
from document import EntrySet
from snapshots import snapshot_of
from steps import ALWAYS, StepRunner, names_that_hear
from tasks import Task
from words import settled, share_of, term

from scripts import DICE, MissingFieldFault, ScriptFault, clamped, typed


class Attributes:
    def __init__(self, read, write=None):
        vars(self).update(_read=read, _write=write)

    def __getattr__(self, name):
        return self._read(name)

    def __setattr__(self, name, value):
        self._write(name, value)


class JsonCharacter(StepRunner):
    passes_on = None
    """In a world, what takes its broadcasts."""

    def __init__(self, document, host, seed):
        super().__init__(document, host)
        game = [each for each in document.variables.values() if each["game"]]
        for each in [*document.queries.values(), *document.commands.values(), *game]:
            if host is not None and not hasattr(host, each["name"]):
                raise TypeError(f"the host lacks {each['name']}")
        self.waiting, self.outbox, self.stale, self._language = [], None, False, None
        self.tasks, self.stalled, self.faults = {}, set(), []
        self.vars = Attributes(lambda name: self.read(self.visible(name)), self.assign)
        self.outputs = Attributes(self.output)
        self.settings = Attributes(lambda name: self.read(self.setting(name)), self.tune)
        self.variant_row = {"id": None, "name": None, "values": {}}
        dice = seed % DICE + 1
        for _ in range(4):
            dice = (dice * 48271 + (dice % 65521) ** 2) % DICE + 1
        self.state.dice = dice

    def start(self, variant=None, settings=None):
        if variant is not None:
            [self.variant_row] = [x for x in self.document.data["variants"] if x["name"] == variant]
        for variable in self.document.variables_of(None):
            if self.host is None or not variable["game"]:
                self.state.variables[variable["id"]] = self.inherited(variable)
        for name, value in (settings or {}).items():
            self.tune(name, value)
        self.take(lambda: self.enter(EntrySet(self.document, {}).add(self.document.beginning(None), None)))
        return self

    @property
    def variant(self):
        return self.variant_row["name"]

    def inherited(self, variable):
        return self.variant_row["values"].get(variable["id"], variable["default"])

    def setting(self, name):
        [found] = [x for x in self.document.variables.values() if x["setting"] and x["name"] == name]
        return found

    def tune(self, name, given):
        setting = self.setting(name)
        self.assign_to(setting, self.inherited(setting) if given is None else given)
        if given is None:
            self.state.assigned.discard(setting["id"])

    def require_free(self):
        if self.busy:
            raise RuntimeError("a query must not change the character")

    def take(self, *arguments, **options):
        self.require_free()
        cues = self.step(*arguments, **options)
        self.deliver(cues or [])
        return cues is not None

    def deliver(self, cues):
        if self.outbox is not None:
            self.outbox += cues
            return
        for _ in range(10000):
            if not self.hand_over(cues):
                return
            cues = self.renewal()
        raise ScriptFault("the scene gives commands without end (10,000)")

    def hand_over(self, cues):
        """True if there was a command or a broadcast."""
        self.outbox, requested = list(cues), False
        try:
            while self.outbox:
                cue = self.outbox.pop(0)
                if "cancel" in cue or "task" in cue:
                    requested = self.hand_over_task(cue) or requested
                    continue
                if "fields" in cue:
                    requested = self.stale = True
                public = self.public_cue(cue)
                if "event" in cue and self.passes_on:
                    self.passes_on(*public.args)
                    if not hasattr(self.host, "broadcast"):
                        continue
                if taker := getattr(
                    self.host, "stage_direction" if "direction" in cue else public.name, None
                ):
                    taker(*(public.args if "fields" in cue else [public]))
                else:
                    self.waiting.append(cue)
        finally:
            rest, self.outbox = self.outbox, None
            faults, self.faults = self.faults, []
            self.set_aside(rest)
        if faults:
            raise faults[0]
        return requested

    def hand_over_task(self, cue, at_once=True):
        """True if it started one."""
        if "cancel" in cue:
            if cue["cancel"] in self.tasks:
                self.tasks[cue["cancel"]].cancel()
            return False
        task = Task(self, cue["scene"], cue["task"])
        if not task.is_awaited:
            return False
        self.tasks[task.ticket], self.stale = task, self.stale or at_once
        if self.host is None or not at_once:
            self.waiting.append(cue)
            self.stalled.update([] if at_once else [task.ticket])
            return True
        try:
            getattr(self.host, cue["name"])(task, *cue["args"])
        except Exception:
            self.stalled.add(task.ticket)
            raise
        return True

    def set_aside(self, cues):
        for cue in cues:
            if "cancel" in cue or "task" in cue:
                self.hand_over_task(cue, at_once=False)
            else:
                self.waiting.append(cue)

    def restart_tasks(self):
        stalled, self.stalled = self.stalled, set()
        scenes = [each for each in self.scenes if self.state.positions[each].ticket in stalled]
        for scene in scenes:
            self.stop_task(scene)
            self.state.positions[scene].played = False
        return bool(scenes)

    def shut_down(self):
        def begin(scripted):
            leaving = self.active[::-1]
            self.leave(leaving, scripted)
            for key in leaving:
                self.forget(key)
            self.state.timers, self.queue = [], []

        if not self.finished:
            self.require_free()
            try:
                cues = self.step(lambda: begin(True))
            except Exception:
                self.take(lambda: begin(False))
                raise
            self.deliver(cues)

    def commanding_scenes(self):
        """Those whose command the game has had."""
        is_pending = self.host is not None and any("command" in each for each in self.waiting)
        if is_pending or self.outbox is not None:
            return []
        return [each for each in self.scenes if self.waits_on(each, "command")]

    def continue_scenes(self):
        scenes = self.commanding_scenes()
        for scene in scenes:
            self.go(scene, self.beat_of(scene)["following"])
        return bool(scenes) or None

    def renewal(self):
        self.stale = False
        return self.step(self.continue_scenes, quiet=True)

    def renew(self):
        self.deliver(self.renewal())

    def speaking_scene(self):
        self.renew_if_due()
        return next((each for each in self.scenes if self.waits_on(each, "line")), None)

    @property
    def current_line(self):
        scene = self.speaking_scene()
        return scene and self.words(self.beat_of(scene)["id"], self.state.positions[scene].values)

    def next_line(self):
        scene = self.speaking_scene()
        if scene is None or self.has_own_offer(scene, self.state.offered):
            return False
        return self.take(lambda: self.go(scene, self.beat_of(scene)["following"]))

    def send(self, event, /, **fields):
        self.warn_if_unknown(event)
        return self.take(lambda: self.microstep(self.select(event)), fields)

    def refresh(self, choices_only=False):
        self.require_free()
        self.stale = False
        if (
            choices_only
            or not self.take(lambda: self.microstep(self.select(ALWAYS)))
            or self.commanding_scenes()
        ):
            self.renew()
        if not choices_only:
            self.take(self.restart_tasks)

    def choose(self, choice):
        for place, each in enumerate(self.choices):
            if choice in (place, each.id):
                transition = self.document.transitions[each.id]
                break
        else:
            raise IndexError("that is not one of the choices")
        return self.take(lambda: self.microstep([transition]))

    def tick(self, count):
        if count < 0 or count % 1:
            raise ValueError("ticks are counted in whole numbers")
        self.require_free()
        if self.rate:
            self.advance_time(Fraction(count) / self.rate)
        else:
            while count:
                count -= self.tick_and_idle(count)

    def tick_and_idle(self, most):
        """Gives how many ticks passed."""
        self.time_matters = False
        if self.tick_once() or self.time_matters:
            return 1
        dues = (
            (due - self.time) * self.rate // SECOND - 1
            if entry.get("in_seconds")
            else due - self.state.clock - 1
            for due, entry in self.state.timers
            if self.rate or not entry.get("in_seconds")
        )
        idle = max(0, min([most - 1, *dues]))
        self.state.clock += idle
        return 1 + idle

    def advance_time(self, seconds):
        if isinstance(seconds, bool) or not 0 <= seconds <= (END_OF_TIME - self.time) / SECOND:
            raise ValueError("time passes by a number of seconds from 0 up")
        self.require_free()
        if self.rate:
            self.advance_with_ticks(Fraction(seconds) * SECOND)
        else:
            if seconds > 0 and self.stalled:
                self.take(self.restart_tasks)
            self.advance_alone(self.state.lead + Fraction(seconds) * SECOND)

    def first_in_seconds(self):
        return next((each for each in self.state.timers if each[1].get("in_seconds")), None)

    def advance_alone(self, length):
        left = math.floor(length + HALF)
        self.state.lead = length - left
        while (timer := self.first_in_seconds()) and timer[0] - self.time <= left:
            left -= timer[0] - self.time
            self.fire_between_ticks(timer, origin=timer[0])
        self.state.origin += left

    def advance_with_ticks(self, left):
        length = Fraction(SECOND, self.rate)
        while True:
            state, timer = self.state, self.first_in_seconds()
            end = state.lead + left
            ticks = math.floor((end + SLACK) / length)
            if timer and timer[0] <= min(self.time_at(state.clock + 1) - 1, self.time_at(state.clock, end)):
                lead = timer[0] - state.origin - state.clock * length
                left = end - lead
                self.fire_between_ticks(timer, lead=lead)
            elif ticks > 0:
                left = end - self.tick_and_idle(ticks) * length
            else:
                state.lead = end
                return

    def fire_between_ticks(self, timer, **clock):
        settled = deepcopy(self.state)
        vars(self.state).update(clock)
        try:
            cues = self.step(*self.step_for(timer))
        except Exception:
            self.state = settled
            raise
        self.deliver(cues or [])

    def step_for(self, timer):
        self.state.timers.remove(timer)
        entry = timer[1]
        if "event" in entry:
            return lambda: self.microstep(self.select(entry["name"])), self.by_name(entry), False
        if cooled := self.document.transitions.get(entry.get("cooldown")):
            kind = cooled["kind"] if entry.get("in_seconds") and cooled["source"] in self.state.active else ""
            if kind == "choice":
                return self.continue_scenes, {}, True
            return lambda: kind == "always" and self.microstep(self.select(ALWAYS)), {}, False
        transition = self.document.transitions[entry["transition"]]
        return lambda: self.holds(transition) and self.microstep([transition]), {}, False

    @property
    def time_left(self):
        self.renew_if_due()
        offering = [self.document.transitions[each]["source"] for each in self.state.offered]
        for timer in self.state.timers:
            timed, moment = self.document.transitions.get(timer[1].get("transition")), self.moment_of(timer)
            leads_on = timed and moment is not None and (timed["targets"] or timed["beat"] is not None)
            if leads_on and any(timed["source"] in self.document.path(each) for each in offering):
                left = moment - self.time_at(self.state.clock, self.state.lead)
                return min(max(0, left), LONGEST_WAIT) / SECOND
        return None

    def tick_once(self):
        settled, moved = deepcopy(self.state), False
        self.state.clock += 1
        if self.rate:
            self.state.lead = 0
        for each in self.live("always"):
            self.hold(each)
        for begin, fields, quiet in self.steps_of_tick():
            try:
                cues = self.step(begin, fields, quiet)
            except Exception:
                self.state = settled
                raise
            if cues is not None:
                moved = moved or not quiet
                self.deliver(cues)
                settled = deepcopy(self.state)
        return moved

    def steps_of_tick(self):
        while self.state.timers and self.is_due(self.state.timers[0]):
            yield self.step_for(self.state.timers[0])
        yield lambda: self.microstep(self.select(ALWAYS)), {}, False
        by_depth = sorted(
            [] if self.finished else self.active, key=lambda each: len(self.document.path(each))
        )
        during = [action for each in by_depth for action in self.document.states[each]["during"]]
        yield lambda: self.run(during), {}, True
        yield self.restart_tasks, {}, False

    def force_rolls(self, fractions, repeat):
        self.require_free()
        self.state.forced = [1 + max(0, min(math.floor(each * DICE), DICE - 1)) for each in fractions]
        self.state.repeats = repeat

    def preview(self, work, fields):
        before = self.state.dice, list(self.state.forced), self.fields, self.busy
        self.fields, self.busy = fields, True
        try:
            return work()
        finally:
            self.state.dice, self.state.forced, self.fields, self.busy = before

    def can(self, event, /, **fields):
        self.warn_if_unknown(event)
        return bool(self.preview(lambda: self.select(event), fields))

    def cannot(self, event, /, **fields):
        return not self.can(event, **fields)

    def events(self):
        def is_possible(event):
            try:
                return self.preview(lambda: self.select(event), {})
            except MissingFieldFault:
                return True

        return list(filter(is_possible, self.document.events))

    def output(self, name):
        [tree] = [each["value"] for each in self.document.data["outputs"] if each["name"] == name]
        return self.preview(lambda: self.evaluate(tree), {})

    def warn_if_unknown(self, event):
        data = self.document.data
        listed = [
            name for name in names_that_hear(event) if name in [*data["former_names"], *data["known_events"]]
        ]
        reported = listed[0] if listed else event
        if (not listed or reported in data["former_names"]) and reported not in self.document.warned:
            self.document.warned.add(reported)
            warnings.warn(f"unknown event {reported}", RuntimeWarning, stacklevel=1)

    @property
    def states(self):
        return [self.document.states[each]["name"] for each in self.leaves]

    def is_in(self, name):
        if not (states := self.document.named(name)):
            raise ValueError(f"there is no state {name}")
        return not self.state.active.isdisjoint(states)

    def visible(self, name):
        owners = [None, *self.active]
        return [
            each for owner in owners for each in self.document.variables_of(owner) if each["name"] == name
        ][-1]

    def assign(self, name, given):
        self.assign_to(self.visible(name), given)

    def assign_to(self, variable, given):
        try:
            value = clamped(variable, typed(self.document, given, variable["type"]))
        except Exception as fault:
            raise ValueError(fault) from None
        if variable["setting"] and variable["type"] in ("int", "float") and value != given:
            raise ValueError("the value is out of range")
        self.require_free()
        self.write(variable, value)
        if not variable["game"]:
            self.state.assigned.add(variable["id"])

    @property
    def language(self):
        return self._language

    @language.setter
    def language(self, name):
        if name is not None and name not in self.document.data["translations"]:
            raise ValueError(f"there is no language {name}")
        self._language = name

    def renew_if_due(self):
        if not self.busy and (self.stale or self.commanding_scenes()):
            self.renew()

    @property
    def choices(self):
        self.renew_if_due()
        return [self.words(key, values) for key, values in self.state.offered.items()]

    @property
    def all_choices(self):
        self.renew_if_due()
        return self.preview(lambda: [*filter(None, map(self.shown_choice, self.menu()))], {})

    def shown_choice(self, choice):
        key, reason, offered = choice["id"], choice["reason"], self.state.offered
        if key in offered:
            return SimpleNamespace(text=self.words(key, offered[key]).text, available=True)
        if not reason or (choice["once"] and key in self.state.used) or self.is_held_back(choice, offered):
            return None
        text, why = (self.words(each, self.word(each)).text for each in (key, reason))
        return SimpleNamespace(text=text, available=False, reason=why)

    def take_cues(self):
        cues, self.waiting = self.waiting, []
        cues = [each for each in cues if "task" not in each or not self.tasks[each["task"]].cancelled]
        self.stale = self.stale or any("fields" in each or "task" in each for each in cues)
        self.stalled -= {each.get("task") for each in cues}
        return [*map(self.public_cue, cues)]

    def words(self, key, values):
        return self.words_in(self.language, key, values)

    def words_in(self, language, key, values):
        phrase = self.document.phrases[key]
        translated = self.document.data["translations"].get(language, {})
        locale = self.document.data["locales"].get(language if key in translated else "")
        spans, styles = [], []
        texts = [values[each["key"]] for each in phrase["values"]]
        if phrase["lead_in"] is not None:
            texts[phrase["lead_in"]] = share_of(texts[phrase["lead_in"]], language)
        for part in settled(translated.get(key, phrase["parts"]), texts, locale, translated):
            if isinstance(part, str):
                spans.append((part, styles))
            elif part["markup"].startswith("pause"):
                spans.append(("", part["markup"].replace("=", " seconds=").split()))
            else:
                styles = styles[:-1] if part["markup"].startswith("/") else [*styles, part["markup"]]
        [speaker] = translated.get(phrase["speaker"], [self.document.speakers.get(phrase["speaker"])])
        if phrase["speaker_value"] is not None:
            speaker = term("text", texts[phrase["speaker_value"]], translated) or None
        text = "".join(text for text, _ in spans)
        return SimpleNamespace(kind="line", name="say", id=key, speaker=speaker, text=text, spans=spans)

    def by_name(self, entry):
        return {
            each["name"]: entry["fields"][each["id"]]
            for each in self.document.events[entry["name"]]["fields"]
        }

    def public_cue(self, cue):
        if "task" in cue:
            return SimpleNamespace(
                kind="task", name=cue["name"], args=cue["args"], task=self.tasks[cue["task"]]
            )
        if "line" in cue:
            return self.words(cue["line"], cue["values"])
        if row := self.document.directions.get(cue.get("direction")):
            words = [
                row["subject"] or "stop",
                *row["attributes"],
                *(["at", row["place"]] if row["place"] else []),
            ]
            return SimpleNamespace(kind="direction", name=row["name"], args=words)
        if "command" in cue:
            name = self.document.commands[cue["command"]]["name"]
            return SimpleNamespace(kind="command", name=name, args=list(cue["fields"].values()))
        event, fields = cue["name"], self.by_name(cue)
        return SimpleNamespace(
            kind="broadcast", name="broadcast", args=[event, fields], event=event, fields=fields
        )

    def snapshot(self):
        return snapshot_of(self)
