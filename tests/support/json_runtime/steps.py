"""Steps and microsteps, after appendix D of the SCXML recommendation."""

from copy import deepcopy
from types import SimpleNamespace

from document import EntrySet
from scenes import ScenePlayer

from scripts import MissingFieldFault, ScriptFault

ALWAYS = None


def names_that_hear(event):
    parts = event.split(".")
    return [".".join(parts[:count]) for count in range(len(parts), 0, -1)] + ["*"]


def answers(transition, event):
    if event is ALWAYS:
        return transition["kind"] == "always"
    if transition["kind"] == "done":
        return event == f"done.state.{transition['source']}"
    return any(name in transition["events"] for name in names_that_hear(event))


def part_for(timed):
    return "microseconds" if timed["delay"]["op"] == "seconds" else "ticks"


class StepRunner(ScenePlayer):
    def __init__(self, document, host):
        self.document, self.host = document, host
        self.state = SimpleNamespace(
            active=set(), variables={}, visits={}, since={}, memory={}, used={}, held={}, assigned=set(),
            entered={}, origin=0, lead=0,
            pauses={},
            timers=[], offered={}, positions={}, unfinished="", tickets=0,
            clock=0, dice=1, forced=[], repeats=False,
        )  # fmt: skip
        self.fields, self.queue, self.step_cues, self.writes = {}, [], [], []
        self.busy = self.time_matters = False

    @property
    def active(self):
        return self.document.in_order(self.state.active)

    @property
    def leaves(self):
        return [each for each in self.active if not self.document.children(each)]

    @property
    def finished(self):
        return self.is_complete(None) or not self.state.active

    def is_complete(self, state):
        children = self.document.children(state)
        if self.document.kind(state) == "scene":
            return state in self.state.active and self.has_ended(state)
        if self.document.kind(state) == "parallel":
            return all(map(self.is_complete, children))
        return any(self.document.kind(each) == "final" and each in self.state.active for each in children)

    def live(self, kind):
        return [] if self.finished else self.document.outgoing(self.active, kind)

    def menu(self):
        """The choices of the active states, children before their parent."""

        def after_children(state):
            inner = [each for each in self.document.children(state) if each in self.state.active]
            return [each for child in inner for each in after_children(child)] + [state]

        def choices_of(state):
            menu = state in self.scenes and self.menu_of(state)
            own = [self.document.transitions[each] for each in menu["choices"]] if menu else []
            return own + [each for each in self.document.outgoing([state], "choice") if each["beat"] is None]

        return [] if self.finished else [each for state in after_children(None) for each in choices_of(state)]

    def has_own_offer(self, scene, offered):
        choices = map(self.document.transitions.get, offered)
        return any(each["source"] == scene and each["beat"] is not None for each in choices)

    def is_held_back(self, choice, offered):
        inside = [each for each in self.scenes if choice["source"] in self.document.path(each)]
        return not all(self.has_ended(each) or self.has_own_offer(each, offered) for each in inside)

    def hold(self, transition, again=True):
        for key in self.document.held_keys[transition["id"]]:
            if again or key not in self.state.held:
                self.state.held[key] = self.roll()

    def select(self, event):
        chosen, verdicts = [], {}
        for leaf in [] if self.finished else self.leaves:
            for each in self.document.outgoing(self.document.path(leaf)[::-1], "always", "event", "done"):
                if answers(each, event):
                    if each["id"] not in verdicts:
                        verdicts[each["id"]] = self.holds(each)
                    if verdicts[each["id"]]:
                        chosen += [] if each in chosen else [each]
                        break
        return chosen

    def step(self, begin, fields=None, quiet=False):
        """`begin` runs the first microstep, or gives False if there is none. Gives the cues, or None."""
        before = deepcopy(self.state)
        self.fields, self.queue, self.step_cues, self.writes = fields or {}, [], [], []
        self.busy = True
        try:
            outcome = begin()
            if outcome is False:
                return None
            self.settle(not quiet or outcome is True)
        except Exception:
            self.state = before
            for name, value in reversed(self.writes):
                setattr(self.host, name, value)
            raise
        finally:
            self.busy, self.fields = False, {}
        return self.step_cues

    def settle(self, moved):
        for _ in range(10000):
            selected = self.select(ALWAYS) if moved else []
            moving = [each for each in self.scenes if not self.state.positions[each].played]
            if selected:
                self.microstep(selected)
            elif self.queue:
                event, self.fields = self.queue.pop(0)
                moved = self.microstep(self.select(event)) or moved
            elif moving:
                self.play(moving[0])
                moved = True
            else:
                self.offer(moved)
                if not self.leave_empty_menus():
                    self.time_scenes()
                    return
        raise ScriptFault("the step never settles (10,000 microsteps)")

    def mistimed_scenes(self):
        """Each scene that does not have the timer that it needs, with the id of that one."""
        running = {entry.get("transition") for _, entry in self.state.timers}
        for scene in self.scenes:
            is_open = self.has_own_offer(scene, self.state.offered)
            beat = self.menu_of(scene) if is_open else self.waits_on(scene, "wait")
            wanted = beat["timer"] if beat else ""
            own = {each["id"] for each in self.document.timed([scene], in_scene=True)}
            if running & own != {wanted} - {""}:
                yield scene, wanted

    def time_scenes(self):
        for scene, wanted in list(self.mistimed_scenes()):
            self.cancel_timers(self.document.timed([scene], in_scene=True))
            if transition := self.document.transitions.get(wanted):
                self.start_timer(transition, self.evaluate(transition["delay"]))

    def leave_empty_menus(self):
        at_menus = [each for each in self.scenes if self.waits_on(each, "menu")]
        empty = [each for each in at_menus if not self.has_own_offer(each, self.state.offered)]
        for scene in empty:
            self.go(scene, self.beat_of(scene)["target"])
        return bool(empty)

    def offer(self, moved):
        offered = {}
        for choice in self.menu():
            if choice["beat"] is None and self.is_held_back(choice, offered):
                self.hold(choice, again=False)
                continue
            try:
                values = self.offer_of(choice, moved)
            except MissingFieldFault:
                if moved:
                    raise
                values = self.state.offered.get(choice["id"])
            if values is not None:
                offered[choice["id"]] = values
        self.state.offered = offered

    def offer_of(self, choice, moved):
        self.hold(choice, moved)
        is_spent = choice["once"] and choice["id"] in self.state.used
        return self.word(choice["id"]) if not is_spent and self.holds(choice) else None

    def domain(self, transition):
        document = self.document
        if transition["local"]:
            return transition["source"]
        targets = EntrySet(document, self.state.memory).effective(transition["targets"])
        for outer in document.ancestors(transition["source"]):
            if document.kind(outer) == "nested" and all(document.is_inside(each, outer) for each in targets):
                return outer
        return None

    def route(self, transitions):
        """Settles conflicts and records histories. Gives the transitions, the exits and the entry set."""
        document, kept = self.document, []
        domains = {each["id"]: self.domain(each) for each in transitions if each["targets"]}

        def exits(each):
            return {
                s for s in self.state.active if each["targets"] and document.is_inside(s, domains[each["id"]])
            }

        for each in transitions:
            rivals = [other for other in kept if exits(other) & exits(each)]
            if all(document.is_inside(each["source"], other["source"]) for other in rivals):
                kept = [*(other for other in kept if other not in rivals), each]
        leaving = document.in_order(set().union(*map(exits, kept)))[::-1]
        for state in leaving:
            for history in document.histories(state):
                pool = self.leaves if document.kind(history) == "deep_history" else document.children(state)
                self.state.memory[history] = [
                    s for s in pool if s in leaving and document.is_inside(s, state)
                ]
        entry = EntrySet(document, self.state.memory)
        for each in kept:
            if each["targets"]:
                entry.add(each["targets"], domains[each["id"]])
        return kept, leaving, entry

    def microstep(self, transitions):
        if not transitions:
            return False
        document, state = self.document, self.state
        kept, leaving, entry = self.route(transitions)
        for history in (each for key in leaving for each in document.histories(key)):
            if document.states[history]["keeps_timers"]:
                state.pauses[history] = self.pause(document.recalled(history, state.memory[history]), kept)
        self.leave(leaving)
        for each in kept:
            if each["kind"] == "choice":
                state.used[each["id"]] = 1
            self.note_taken(each)
            self.run(each["actions"])
            if each["beat"] is not None:
                self.go(each["source"], each["beat"])
                self.cancel_timers(document.timed([each["source"]], in_scene=True))
        self.enter(entry)
        for key in set(leaving) - state.active:
            self.forget(key)
        return True

    def pause(self, states, taken):
        document, state, pause = self.document, self.state, {"ticks": {}, "microseconds": {}}
        for each in document.timed(states):
            if each not in taken:
                pause[part_for(each)][each["id"]] = 0
        for due, entry in state.timers:
            timed = document.transitions.get(entry.get("transition"))
            if timed and timed["source"] in states:
                pause[part_for(timed)][timed["id"]] = max(1, due - self.reading_for(entry))
        pause["ticks"] |= {
            key: state.clock - state.since[key] for key in states if document.asks_ticks_of(key)
        }
        timed = filter(document.asks_seconds_of, states)
        pause["microseconds"] |= {key: self.time - state.entered[key] for key in timed}
        return pause

    def leave(self, leaving, scripted=True):
        document, state = self.document, self.state
        for key in leaving:
            self.stop_task(key)
            self.run(document.states[key]["exit"] if scripted else [])
            self.cancel_timers(document.outgoing([key], "after"))
            state.active.remove(key)

    def forget(self, key):
        del self.state.since[key]
        for variable in self.document.variables_of(key):
            del self.state.variables[variable["id"]]
            self.state.assigned.discard(variable["id"])
        for transition in self.document.outgoing([key], "always", "choice"):
            for each in self.document.held_keys[transition["id"]]:
                self.state.held.pop(each, None)

    def enter(self, entry):
        document, state = self.document, self.state
        for key in document.in_order(entry.states):
            row = document.states[key]
            state.active.add(key)
            for variable in document.variables_of(key):
                state.variables[variable["id"]] = variable["default"]
                state.assigned.discard(variable["id"])
            state.visits[key] = state.visits.get(key, 0) + 1
            pause = state.pauses.get(entry.resumed.get(key), {"ticks": {}, "microseconds": {}})
            state.since[key] = state.clock - pause["ticks"].get(key, 0)
            state.entered[key] = self.time - pause["microseconds"].get(key, 0)
            for each in document.outgoing([key], "always"):
                self.hold(each)
            self.run(row["enter"])
            for each in document.timed([key]):
                if (left := pause[part_for(each)].get(each["id"])) != 0:
                    self.start_timer(each, left or self.evaluate(each["delay"]))
            for each in document.timed([key], in_scene=True) if key in entry.recalled else []:
                if left := pause[part_for(each)].get(each["id"]):
                    self.start_timer(each, left)
            if row["kind"] == "scene":
                (self.resume_scene if key in entry.recalled else self.start_scene)(key)
            self.run(row["start"] if key in entry.started else [])
            self.run(entry.defaults[key]["actions"] if key in entry.defaults else [])
            if row["kind"] == "final":
                self.complete(row)

    def complete(self, final):
        if final["parent"] is None:
            self.run(final["exit"])
            self.state.timers, self.queue = [], []
            return
        self.raise_done(final["parent"])

    def raise_done(self, state):
        self.queue.append((f"done.state.{state}", {}))
        for outer in self.document.ancestors(state):
            if self.document.kind(outer) != "parallel" or not self.is_complete(outer):
                break
            self.queue.append((f"done.state.{outer}", {}))
