"""Saving, and loading into a chart that may have been edited."""

import math
import re
import warnings
from copy import deepcopy
from fractions import Fraction

from clock import HALF, LONGEST_WAIT, SECOND, SLACK, unit_of
from document import HISTORIES, EntrySet
from steps import ALWAYS

from scripts import DICE, LARGEST, ZEROS, ScriptFault, as_list, as_text, clamped, rounded

LISTS = ("states", "timers", "spent", "choices", "cues", "assigned", "done")
MAPS = ("variables", "history", "visits", "elapsed", "used", "rolls", "constants", "tried")


def snapshot_of(npc):
    document, state = npc.document, npc.state
    variables = [each for owner in [None, *npc.active] for each in document.variables_of(owner)]
    done = [each for each in npc.active if npc.is_complete(each)]
    running = [each.get("transition") for _, each in state.timers]
    choices = [
        {
            "id": key,
            "stamp": each["stamp"],
            "offered": key in state.offered,
            "values": state.offered.get(key, {}),
        }
        for each in npc.menu()
        for key in [each["id"]]
    ]
    rolls = [key for each in npc.live("always") + npc.menu() for key in document.held_keys[each["id"]]]
    deep = [key for key in state.memory if document.kind(key) == "deep_history"]
    scenes = [*npc.scenes, *(each for key in deep for each in state.memory[key] if each in state.positions)]
    snapshot = {
        "format": 2,
        "chart": document.data["key"],
        "shape": document.data["shape"],
        "clock": state.clock,
        "chance": state.dice,
        "states": [*map(document.path, npc.leaves)],
        "variables": {
            key: value
            for key, value in state.variables.items()
            if key in state.assigned or not document.variables[key]["setting"]
        },
        "constants": {each["id"]: each["constant"] for each in variables if each["constant"]},
        "assigned": sorted(state.assigned),
        "done": done,
        "tried": {each["id"]: each["stamp"] for each in npc.live("always") + document.outgoing(done, "done")},
        "history": {key: [*map(document.path, states)] for key, states in state.memory.items()},
        "visits": state.visits,
        "elapsed": {each: state.clock - state.since[each] for each in npc.active},
        "used": state.used,
        "rolls": {key: state.held[key] for key in rolls if key in state.held},
        "timers": [each | {"left": due - npc.reading_for(each)} for due, each in state.timers],
        "spent": [each["id"] for each in document.timed(npc.active) if each["id"] not in running],
        "choices": choices,
        "stale": npc.stale,
        "cues": [x for x in npc.waiting + (npc.outbox or []) if "task" not in x and "cancel" not in x],
    }
    picoseconds = math.floor(state.lead * 10**6 + Fraction(1, 2))
    if npc.time or picoseconds:
        elapsed = {key: npc.time - state.entered[key] for key in npc.active if document.asks_seconds_of(key)}
        snapshot["seconds"] = {"clock": npc.time, "lead": picoseconds, "elapsed": elapsed}
    if state.pauses:
        snapshot["pauses"] = state.pauses
    if not npc.active:
        snapshot["shut_down"] = True
    if scenes and not npc.finished:
        snapshot["scenes"] = {each: npc.saved_position(each) for each in scenes}
    if npc.variant_row["id"]:
        snapshot["variant"] = npc.variant_row["id"]
    if document.options:
        snapshot["options"] = {x["id"]: x["name"] for each in document.options.values() for x in each}
    return deepcopy(snapshot)


def converted(value, kind):
    if value is None or kind == "text":
        return value if value is None else as_text(value)
    if isinstance(value, str):
        if value not in ("true", "false") and not re.fullmatch(
            r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", value, re.A
        ):
            return None
        value = value == "true" if value.isalpha() else float(value)
    return {"bool": bool, "int": rounded, "float": float}[kind](value) if abs(value) <= LARGEST else None


def is_value(value):
    is_set = isinstance(value, list) and all(isinstance(each, str) for each in value)
    return is_set or isinstance(value, int | float | str)


def checked(snapshot, key):
    """Refuses the commonest kinds of damage."""
    saved = deepcopy(snapshot)
    if saved["format"] == 1:
        saved |= {
            "constants": {},
            "assigned": list(saved["variables"]),
            "done": [],
            "tried": {},
            "stale": False,
        }
    kinds = {"shape": str, "clock": int, "chance": int, "stale": bool}
    kinds |= dict.fromkeys(LISTS, list) | dict.fromkeys(MAPS, dict)
    for name, kind in kinds.items():
        saved[name] = kind() if saved[name] in ([], {}) and kind in (list, dict) else saved[name]
    tasks = [each["task"] for each in (saved.get("scenes") or {}).values() if "task" in each]
    is_sound = (
        saved["format"] <= 2
        and saved["chart"] == key
        and all(isinstance(saved[name], kind) for name, kind in kinds.items())
        and (saved["states"] or saved.get("shut_down"))
        and 1 <= saved["chance"] <= DICE
        and all(map(is_value, saved["variables"].values()))
        and all(each.keys() & {"transition", "event", "cooldown"} for each in saved["timers"])
        and all(abs(each["left"]) <= LONGEST_WAIT for each in saved["timers"] if each.get("in_seconds"))
        and all(is_value(value) for task in tasks for value in task["arguments"])
    )
    if not is_sound:
        raise ValueError("the snapshot is refused")
    return saved


class Loader:
    def __init__(self, npc, snapshot):
        self.npc, self.document = npc, npc.document
        self.saved = checked(snapshot, self.document.data["key"])
        self.reshaped = self.saved["shape"] != self.document.data["shape"]
        self.altered = self.displaced = False
        self.tasks = []

    def load(self):
        npc, document, saved, state = self.npc, self.document, self.saved, self.npc.state
        state.clock, state.dice, state.used, npc.stale = (
            saved["clock"],
            saved["chance"],
            saved["used"],
            saved["stale"],
        )
        self.load_seconds()
        self.load_memory()
        survivors = self.survivors(saved["states"]) or document.beginning(None)
        if not saved.get("shut_down"):
            state.active = EntrySet(document, state.memory).add(survivors, None).states
        self.altered = sorted(npc.leaves) != sorted(path[-1] for path in saved["states"])
        if self.altered and not self.reshaped:
            raise ValueError("the snapshot's states cannot be active together")
        state.visits = {key: count for key, count in saved["visits"].items() if key in document.states}
        if self.reshaped or saved["format"] == 1:
            self.infer_past()
        self.load_variant()
        self.load_through_decisions()
        if not npc.finished:
            self.load_timers()
            self.load_scenes()
            self.load_menu()
            self.displaced |= any(npc.mistimed_scenes())
        npc.waiting = [*filter(None, map(self.entry, saved["cues"]))]
        if not npc.finished:
            self.catch_up()
        return npc

    def fallback(self, work, otherwise):
        try:
            return work()
        except ScriptFault:
            return otherwise

    def redirect_of(self, key):
        """For a beat, its scene."""
        target = self.document.data["redirects"].get(key)
        return next((scene for scene, beats in self.document.beats.items() if target in beats), target)

    def redirected_position(self, scene):
        for path in self.saved["states"]:
            if (menu := self.document.data["redirects"].get(path[-1])) in self.document.beats[scene]:
                return {"beat": menu, "played": True, "values": {}, "calls": []}
        return None

    def survivors(self, paths):
        document, found = self.document, []
        for path in paths:
            keys = (key if key in document.states else self.redirect_of(key) for key in path[::-1])
            key = next((k for k in keys if k in document.states and document.kind(k) not in HISTORIES), None)
            found += [(key != path[-1], key)] if key else []
        kept = []
        for _, key in sorted(found, key=lambda each: each[0]):
            if all(self.are_compatible(key, other) for other in kept):
                kept.append(key)
        return [key for key in kept if not any(document.is_inside(other, key) for other in kept)]

    def are_compatible(self, first, second):
        for mine, theirs in zip(self.document.path(first), self.document.path(second), strict=False):
            if mine != theirs:
                return self.document.kind(self.document.parent(mine)) == "parallel"
        return True

    def load_variant(self):
        if "variant" in self.saved:
            found = [each for each in self.document.data["variants"] if each["id"] == self.saved["variant"]]
            if found:
                self.npc.variant_row = found[0]
            else:
                warnings.warn("the variant is gone", RuntimeWarning, stacklevel=1)

    def load_seconds(self):
        npc, saved = self.npc, self.saved.get("seconds")
        if saved:
            lead = Fraction(saved["lead"], 10**6)
            fits = lead + SLACK < Fraction(SECOND, npc.rate) if npc.rate else abs(lead) <= HALF
            npc.state.lead = lead if fits else 0
            npc.state.origin = saved["clock"] - npc.time

    def load_memory(self):
        document = self.document
        for key, paths in self.saved["history"].items():
            if key in document.states and document.kind(key) in HISTORIES:
                parent = document.parent(key)
                states = [each for each in self.survivors(paths) if document.is_inside(each, parent)]
                if document.kind(key) == "history":
                    states = [document.path(each)[len(document.path(parent))] for each in states]
                if states:
                    self.npc.state.memory[key] = document.in_order(set(states))
                    pause = (self.saved.get("pauses") or {}).get(key)
                    if pause and document.states[key]["keeps_timers"]:
                        self.npc.state.pauses[key] = {name: part or {} for name, part in pause.items()}

    def infer_past(self):
        document, saved, state = self.document, self.saved, self.npc.state
        remembered = [path[-1] for paths in saved["history"].values() for path in paths]
        pending, seen = [*saved["visits"], *saved["used"], *state.active, *remembered], set()
        while pending:
            key = pending.pop()
            if key in document.states and key not in seen:
                state.visits.setdefault(key, 1)
                pending += [*document.data["implied"].get(key, []), document.parent(key)]
            elif key in document.transitions and key not in seen:
                if saved["format"] == 1:
                    state.used[key] = 1
                pending.append(document.transitions[key]["source"])
            seen.add(key)

    def load_through_decisions(self):
        npc, state = self.npc, self.npc.state
        while True:
            state.variables, state.assigned, state.held = {}, set(), {}
            state.since = {key: state.clock - self.saved["elapsed"].get(key, 0) for key in state.active}
            state.entered = {key: npc.time_at(tick) for key, tick in state.since.items()}
            elapsed = self.saved.get("seconds", {}).get("elapsed") or {}
            state.entered |= {key: npc.time - each for key, each in elapsed.items()}
            for key in [None, *npc.active]:
                self.load_state(key)
            branches = [
                each for each in npc.live("always") if self.document.kind(each["source"]) == "decision"
            ]
            branch = next((x for x in branches if self.fallback(lambda x=x: npc.holds(x), False)), None)
            if branch is None:
                break
            memory = deepcopy(state.memory)
            _, leaving, entry = npc.route([branch])
            state.memory, state.active = memory, state.active - set(leaving) | entry.states
        for key in state.active:
            state.visits.setdefault(key, 1)

    def load_state(self, key):
        npc, saved = self.npc, self.saved
        for variable in self.document.variables_of(key):
            if npc.host is None or not variable["game"]:
                self.load_variable(variable)
        for transition in self.document.outgoing([key], "always", "choice"):
            for each in self.document.held_keys[transition["id"]] if transition["beat"] is None else []:
                npc.state.held[each] = saved["rolls"].get(each) or npc.roll()

    def load_variable(self, variable):
        npc, saved, key = self.npc, self.saved, variable["id"]
        before = saved["variables"].get(key)
        value = kept = self.converted(before, variable["type"])
        is_default = saved["format"] == 1 and value == variable["default"] and not variable["argument"]
        if value is not None and key in saved["assigned"] and not variable["game"] and not is_default:
            npc.state.assigned.add(key)
        elif variable["setting"]:
            value = npc.inherited(variable)
            self.altered |= saved["constants"].get(key) != variable["constant"]
        elif value is None or saved["constants"].get(key) != variable["constant"]:
            value = npc.state.variables[key] = variable["default"]
            if variable["argument"]:
                value = self.fallback(lambda: npc.evaluate(variable["argument"]), value)
        npc.state.variables[key] = clamped(variable, value)
        if (
            self.document.option_names(variable["type"])
            and kept
            and len(as_list(kept)) == len(as_list(before))
        ):
            before = kept
        if before is not None and as_text(before) != as_text(npc.state.variables[key]):
            self.altered = True

    def load_timers(self):
        npc = self.npc
        timed = {each["id"]: each for each in npc.live("after")}
        for timer in self.saved["timers"]:
            unit = {"in_seconds": True} if timer.get("in_seconds") else {}
            transition = timed.get(timer.get("transition"))
            if transition and unit_of(transition["delay"]) == unit:
                npc.add_timer(timer["left"], {"transition": timed.pop(transition["id"])["id"]} | unit)
            elif cooled := self.document.transitions.get(timer.get("cooldown")):
                if cooled["cooldown"] and unit_of(cooled["cooldown"]) == unit:
                    npc.add_timer(timer["left"], {"cooldown": cooled["id"]} | unit)
            elif event := self.entry(timer):
                npc.add_timer(timer["left"], event | unit)
        for key, each in timed.items():
            if key not in self.saved["spent"] and each["beat"] is None:
                npc.start_timer(each, self.fallback(lambda each=each: npc.evaluate(each["delay"]), 1))

    def load_scenes(self):
        npc, saved = self.npc, self.saved.get("scenes") or {}
        inactive = [key for key in sorted(saved) if key in self.document.states and key not in npc.active]
        for scene in [*(key for key in inactive if self.document.kind(key) == "scene"), *npc.scenes]:
            is_same = npc.load_position(scene, saved.get(scene) or self.redirected_position(scene))
            position = npc.state.positions[scene]
            if npc.waits_on(scene, "line"):
                position.values = self.values(position.beat, saved[scene]["values"])
            if scene in npc.scenes and npc.waits_on(scene, "task"):
                self.load_task(scene, saved[scene].get("task"))
            self.displaced |= scene in npc.scenes and not (is_same and position.played)

    def load_task(self, scene, saved):
        task, arguments = self.npc.beat_of(scene)["task"], [None]
        if saved and saved["stamp"] == task["stamp"]:
            parameters = self.document.commands[task["command"]]["parameters"]
            pairs = zip(saved["arguments"], parameters, strict=False)
            arguments = [self.converted(value, each["type"]) for value, each in pairs]
        if None in arguments:
            self.npc.state.positions[scene].played = False
        else:
            self.npc.await_task(scene, arguments, self.tasks)

    def load_menu(self):
        verdicts, rolls = {each["id"]: each for each in self.saved["choices"]}, self.saved["rolls"]
        self.displaced |= bool(self.npc.scenes) and len(verdicts) != len(self.npc.menu())
        for choice in self.npc.menu():
            self.npc.state.held |= {x: rolls[x] for x in self.document.held_keys[choice["id"]] if x in rolls}
            verdict = verdicts.get(choice["id"], {})
            is_same = verdict.get("stamp") == choice["stamp"]
            values = self.values(choice["id"], verdict["values"]) if is_same and verdict["offered"] else None
            if (self.altered or not is_same) and self.npc.scenes:
                self.displaced = True
            elif self.altered or not is_same:
                values = self.fallback(lambda choice=choice: self.npc.offer_of(choice, False), values)
            if values is not None:
                self.npc.state.offered[choice["id"]] = values

    def values(self, phrase, saved):
        keys = [each["key"] for each in self.document.phrases[phrase]["values"]]
        fresh = {} if all(key in saved for key in keys) else self.fallback(lambda: self.npc.word(phrase), {})
        return {key: saved[key] if key in saved else fresh.get(key, "") for key in keys}

    def entry(self, saved):
        """A cue or a delayed event as it is now, or None if it is gone."""
        document = self.document
        if saved.get("line") in document.phrases:
            return {"line": saved["line"], "values": self.values(saved["line"], saved["values"])}
        if saved.get("direction") in document.directions:
            return {"direction": saved["direction"]}
        if command := document.commands.get(saved.get("command")):
            return {"command": command["id"], "fields": self.fields(command["parameters"], saved)}
        by_id = {each["id"]: each for each in document.events.values()}
        if event := by_id.get(saved.get("event")) or document.events.get(saved.get("name")):
            return {
                "event": event["id"],
                "name": event["name"],
                "fields": self.fields(event["fields"], saved),
            }
        return None

    def fields(self, parameters, saved):
        given = saved["fields"] or {}
        return {
            x["id"]: self.converted(given.get(x["id"]), x["type"]) or self.zero(x["type"]) for x in parameters
        }

    def zero(self, kind):
        names = self.document.option_names(kind)
        return ZEROS[kind] if not names else [] if kind.startswith("set of ") else names[0]

    def converted(self, value, kind):
        names, value = self.document.option_names(kind), as_text(value) if isinstance(value, list) else value
        if not names:
            return converted(value, kind)
        if not isinstance(value, str):
            return None
        earlier = self.saved.get("options", {})
        renamed = {
            earlier.get(x["id"]): x["name"] for x in self.document.options[kind.removeprefix("set of ")]
        }
        held = [renamed.get(each, each) for each in value.split(", ")]
        if kind.startswith("set of "):
            return [each for each in names if each in held]
        return held[0] if len(held) == 1 and held[0] in names else None

    def is_new(self, transition):
        if self.saved["format"] == 1:
            return transition["targets"] and (
                self.reshaped or not (transition["guard"] or transition["cooldown"])
            )
        return self.saved["tried"].get(transition["id"]) != transition["stamp"]

    def was_done(self, key):
        if self.saved["format"] > 1:
            return key in self.saved["done"]
        endings = [path[-2:] for path in self.saved["states"]]
        leaves = [each for each in self.npc.leaves if self.document.is_inside(each, key)]
        return all(self.document.path(each)[-2:] in endings for each in leaves)

    def due_in(self, key):
        """Ways to begin a step for a complete state."""
        npc = self.npc
        if not self.was_done(key):
            yield lambda: npc.microstep(npc.select(f"done.state.{key}"))
            return
        for each in self.document.outgoing([key], "done"):
            if self.is_new(each):
                yield lambda each=each: npc.holds(each) and npc.microstep([each])
            if not (each["guard"] or each["cooldown"]):
                return

    def catch_up(self):
        npc, cues = self.npc, self.tasks

        def attempt(work):
            try:
                return work()
            except ScriptFault as fault:
                warnings.warn(f"a step was skipped: {fault}", RuntimeWarning, stacklevel=1)
                return None

        def take(begin, quiet=False):
            made = attempt(lambda: npc.step(begin, quiet=quiet))
            cues.extend(made or [])
            return made is not None

        scenes_are_due = self.displaced or npc.commanding_scenes()
        complete = [(key, npc.state.visits[key]) for key in npc.active[::-1] if npc.is_complete(key)]
        due = [(key, visits, list(self.due_in(key))) for key, visits in complete]
        new = [each for each in npc.live("always") if self.altered or self.is_new(each)]
        readings = (key for key, each in npc.document.variables.items() if each.get("reads"))
        new = new if all(key in self.saved["variables"] for key in readings) else []
        if attempt(lambda: any(npc.preview(lambda each=each: npc.holds(each), {}) for each in new)):
            take(lambda: npc.microstep(npc.select(ALWAYS)))
        for key, visits, ways in due:
            for begin in ways:
                if npc.state.visits[key] == visits and npc.is_complete(key) and take(begin):
                    break
        if scenes_are_due:
            take(npc.continue_scenes, quiet=True)
        if any(hasattr(npc.host, npc.public_cue(each).name) for each in npc.waiting):
            npc.set_aside(cues)
        else:
            attempt(lambda: npc.deliver(cues))
