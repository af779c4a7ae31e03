"""The JSON export, indexed. The root is the state None."""

import json

HISTORIES = ("history", "deep_history")


class JsonDocument:
    def __init__(self, data):
        assert data["export"] in (1, 2)
        self.data, self.text = data, json.dumps(data)
        self.states, self.transitions, self.variables, self.phrases, self.queries, self.commands = (
            {each["id"]: each for each in data[table]}
            for table in ("states", "transitions", "variables", "phrases", "queries", "commands")
        )
        self.events = {each["name"]: each for each in data["events"]}
        self.options = {each["name"]: each["options"] for each in data["enums"]}
        self.speakers = {each["id"]: each["name"] for each in data["speakers"]}
        self.directions = {each["id"]: each for each in directions_in(data)}
        self.order = {key: number for number, key in enumerate(self.states)}
        self.beats = {key: {each["id"]: each for each in row["beats"]} for key, row in self.states.items()}
        self.warned = set()
        self.held_keys = {key: [] for key in self.transitions}
        for transition in self.transitions.values():
            self.number_held_rolls(transition)

    def number_held_rolls(self, transition):
        keys, trees = self.held_keys[transition["id"]], [transition["guard"]]
        if transition["kind"] == "choice":
            trees = [each["value"] for each in self.phrases[transition["id"]]["values"]] + trees
        elif transition["kind"] != "always" or self.kind(transition["source"]) == "decision":
            return
        while trees:
            if node := trees.pop(0):
                if node["op"] in ("chance", "random"):
                    node["held"] = f"{transition['id']}:{len(keys)}"
                    keys.append(node["held"])
                trees[:0] = node.get("args", [])

    def option_names(self, kind):
        """None unless the type is an enum or a set."""
        options = self.options.get(kind.removeprefix("set of "))
        return options and [each["name"] for each in options]

    def kind(self, state):
        return "nested" if state is None else self.states[state]["kind"]

    def parent(self, state):
        return self.states[state]["parent"]

    def ancestors(self, state):
        """From the parent out to the root."""
        return [] if state is None else [self.parent(state), *self.ancestors(self.parent(state))]

    def is_inside(self, state, outer):
        return outer in self.ancestors(state)

    def path(self, state):
        return [state, *self.ancestors(state)][-2::-1]

    def children(self, state):
        return [key for key in self.states if self.parent(key) == state and self.kind(key) not in HISTORIES]

    def histories(self, state):
        return [key for key in self.states if self.parent(key) == state and self.kind(key) in HISTORIES]

    def beginning(self, state):
        if self.kind(state) == "parallel":
            return self.children(state)
        return (self.data if state is None else self.states[state])["initial"]

    def in_order(self, states):
        return sorted(states, key=self.order.get)

    def outgoing(self, states, *kinds):
        every = self.transitions.values()
        return [
            each for state in states for each in every if each["source"] == state and each["kind"] in kinds
        ]

    def timed(self, states, in_scene=False):
        """The `after` transitions of these states, or else those of their beats."""
        return [each for each in self.outgoing(states, "after") if (each["beat"] is not None) == in_scene]

    def asks_seconds_of(self, state):
        return json.dumps({"op": "elapsed_seconds", "type": "float", "state": state}) in self.text

    def asks_ticks_of(self, state):
        return json.dumps({"op": "elapsed", "type": "int", "state": state}) in self.text

    def recalled(self, history, remembered):
        parent = self.parent(history)
        return {parent, *(x for each in remembered for x in self.path(each) if self.is_inside(x, parent))}

    def variables_of(self, state):
        return [each for each in self.variables.values() if each["state"] == state]

    def named(self, name):
        """The states that a name or the end of a path may mean. A whole path means that state alone."""
        found = []
        for key, state in self.states.items():
            names = [self.states[each]["name"].replace("/", "\\/") for each in self.path(key)]
            endings = ["/".join(names[start:]) for start in range(len(names))]
            if endings[0] == name:
                return [key]
            if name in endings or name == state["name"]:
                found.append(key)
        return found


class EntrySet:
    def __init__(self, document, memory):
        self.document, self.memory = document, memory
        self.states, self.started, self.recalled, self.defaults = set(), set(), set(), {}
        self.resumed = {}

    def effective(self, targets):
        document, found = self.document, []
        for target in targets:
            if document.kind(target) not in HISTORIES:
                found.append(target)
            elif target in self.memory:
                found += self.memory[target]
                if document.states[target]["keeps_timers"]:
                    self.resumed |= dict.fromkeys(document.recalled(target, self.memory[target]), target)
                self.recalled.update(self.memory[target] if document.kind(target) == "deep_history" else [])
            elif defaults := document.outgoing([target], "default"):
                self.defaults[document.parent(target)] = defaults[0]
                found += self.effective(defaults[0]["targets"])
            else:
                self.started.add(document.parent(target))
                found += self.effective(document.beginning(document.parent(target)))
        return found

    def add(self, targets, domain):
        document, targets = self.document, self.effective(targets)
        passed = {
            each for target in targets for each in document.path(target) if document.is_inside(each, domain)
        }
        self.states |= passed
        for state in [domain, *document.in_order(passed)]:
            for child in document.children(state) if document.kind(state) == "parallel" else []:
                if not any(child in document.path(each) for each in self.states):
                    self.states.add(child)
                    self.fill(child)
        for target in targets:
            if document.kind(target) == "nested":
                self.fill(target)
        return self

    def fill(self, state):
        if self.document.children(state):
            self.started.add(state)
            self.add(self.document.beginning(state), state)


def directions_in(data):
    if isinstance(data, dict) and data.get("do") == "direction":
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from directions_in(each)
