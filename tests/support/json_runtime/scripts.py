"""Values, dice, expressions and actions."""

import math
import operator
from bisect import bisect_right
from itertools import accumulate, pairwise

from clock import LONGEST_WAIT, SECOND, Clock, unit_of

DICE, LARGEST = 2147483646, 2**53
ZEROS = {"bool": False, "int": 0, "float": 0.0, "text": ""}
TYPE_NAMES = {"bool": "true or false", "int": "a whole number", "float": "a number", "text": "a text"}
COMPARISONS = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge,
}  # fmt: skip


class ScriptFault(Exception):
    expression = ""

    def __init__(self, reason):
        super().__init__(reason)
        self.reason = reason


class MissingFieldFault(ScriptFault):
    pass


def as_text(value):
    if isinstance(value, list):
        return ", ".join(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else f"{value + 0.0:.14g}"


def rounded(number):
    size = math.floor(abs(number))
    size += abs(number) - size >= 0.5
    return size if number >= 0 else -size


def limited(value):
    if isinstance(value, str):
        if len(value.encode()) > 65536:
            raise ScriptFault("the text is past 64 KiB")
    elif abs(value) > LARGEST:
        raise ScriptFault("the number is past 2^53")
    return value


def as_list(value):
    return value if isinstance(value, list) else [value]


def options_given(given, kind, names):
    enum = kind.removeprefix("set of ")
    if enum != kind and not isinstance(given, list):
        raise ScriptFault(f"{given!r} is not a list of options of {enum}")
    for each in [given] if enum == kind else given:
        if each not in names:
            listed = ", ".join(names[:12] + ["..."] * (len(names) > 12))
            raise ScriptFault(f"{each!r} is not an option of {enum} ({listed})")
    return given if enum == kind else [each for each in names if each in given]


def typed(document, given, kind):
    """Checks a value from the game."""
    if names := document.option_names(kind):
        return options_given(given, kind, names)
    is_number = isinstance(given, int | float)
    if is_number:
        limited(given)
    if kind == "text" and isinstance(given, str):
        return limited(given)
    if is_number and (
        kind == "float" or (kind == "int" and given % 1 == 0) or (kind == "bool" and given in (0, 1))
    ):
        return type(ZEROS[kind])(given)
    raise ScriptFault(f"{given!r} is not {TYPE_NAMES[kind]}")


def answered(document, given, kind):
    return bool(given) if kind == "bool" else typed(document, given, kind)


def clamped(variable, value):
    if variable["minimum"] is not None:
        value = max(value, variable["minimum"])
    if variable["maximum"] is not None:
        value = min(value, variable["maximum"])
    return type(ZEROS.get(variable["type"], value))(value)


def between(roll, low, high, kind="int"):
    if high < low:
        raise ScriptFault("the first number is above the second")
    if kind == "float":
        return low + (roll - 1) / DICE * (high - low)
    return low + min(math.floor((roll - 1) / DICE * (limited(high - low) + 1)), high - low)


def power(base, exponent, kind):
    if base == 0 and exponent < 0:
        raise ZeroDivisionError
    if kind == "int" and exponent < 0:
        raise ScriptFault("this power has no whole answer")
    if base < 0 and exponent % 1:
        raise ScriptFault("this power has no real answer")
    limited(float(base) ** exponent / 2)
    return base**exponent


def root(number):
    if number < 0:
        raise ScriptFault("a negative number has no square root")
    return math.sqrt(number)


def rounded_to(number, places):
    if abs(places) > 15:
        raise ScriptFault("round takes from -15 to 15 places")
    scale = float(10 ** abs(places))
    size = abs(number) / scale if places < 0 else abs(number) * scale
    if places >= 0 and size >= 1e14:
        return number
    digits = math.floor(size) + (size % 1 >= 0.5 - min(size * 4e-16, 0.04))
    return math.copysign(digits * scale if places < 0 else digits / scale, number) + 0.0


OPERATORS = {
    "sqrt": root, "round_to": rounded_to, "lerp": lambda a, b, t: b if t == 1 else a + (b - a) * t,
    "not": operator.not_, "neg": operator.neg, "abs": abs, "+": operator.add, "-": operator.sub,
    "*": operator.mul, "/": operator.truediv, "//": operator.floordiv, "%": operator.mod,
    "min": min, "max": max, "floor": math.floor, "round": rounded, "float": float, "text": as_text,
    "concat": operator.add,
}  # fmt: skip


class ScriptRunner(Clock):
    """The part of a character that runs scripts. `state` holds all that a fault undoes."""

    def roll(self):
        self.time_matters = True
        state = self.state
        if state.forced:
            return state.forced[0] if state.repeats and len(state.forced) == 1 else state.forced.pop(0)
        state.dice = state.dice * 48271 % (DICE + 1)
        return state.dice

    def read(self, variable):
        if variable["game"] and self.host is not None:
            return answered(self.document, getattr(self.host, variable["name"]), variable["type"])
        return self.state.variables[variable["id"]]

    def write(self, variable, value):
        if variable["game"] and self.host is not None:
            self.writes.append((variable["name"], getattr(self.host, variable["name"])))
            setattr(self.host, variable["name"], clamped(variable, value))
        else:
            self.state.variables[variable["id"]] = clamped(variable, value)

    def evaluate(self, node):
        state, args = self.state, node.get("args", [])
        values = (self.evaluate(each) for each in args)
        match node["op"]:
            case "const":
                return node["value"]
            case "var":
                return self.read(self.document.variables[node["variable"]])
            case "field" if node["field"] in self.fields:
                return typed(self.document, self.fields[node["field"]], node["type"])
            case "field":
                raise MissingFieldFault(f"the event has no field {node['field']}")
            case "query":
                return self.ask(self.document.queries[node["query"]], list(values))
            case "active":
                return node["state"] in state.active
            case "visits":
                return state.visits.get(node["state"], 0)
            case "elapsed":
                self.time_matters = True
                return state.clock - state.since[node["state"]]
            case "elapsed_seconds":
                self.time_matters = True
                return (self.time - state.entered[node["state"]]) / SECOND
            case "seconds":
                return max(1, min(rounded(next(values) * SECOND), LONGEST_WAIT))
            case "compare":
                links = zip(node["operators"], pairwise(values), strict=True)
                return all(COMPARISONS[sign](*pair) for sign, pair in links)
            case "in":
                return next(values) in next(values)
            case "count":
                return len(next(values))
            case "set" | "union":
                held = [name for each in values for name in as_list(each)]
                return [each for each in self.document.option_names(node["type"]) if each in held]
            case "difference":
                held, removed = values
                return [each for each in held if each not in as_list(removed)]
            case "and":
                return all(values)
            case "or":
                return any(values)
            case "if":
                return self.evaluate(args[1] if self.evaluate(args[0]) else args[2])
            case "chance" | "random":
                roll = state.held[node["held"]] if "held" in node else self.roll()
                return (
                    between(roll, *values, node["type"])
                    if node["op"] == "random"
                    else (roll - 1) / DICE < next(values)
                )
        operands = list(values)
        try:
            return limited(
                power(*operands, node["type"]) if node["op"] == "**" else OPERATORS[node["op"]](*operands)
            )
        except ZeroDivisionError:
            raise ScriptFault("division by zero") from None
        except OverflowError:
            raise ScriptFault("the number is past 2^53") from None

    def ask(self, query, args):
        self.time_matters = True
        if self.host is None:
            return query["default"]
        return answered(self.document, getattr(self.host, query["name"])(*args), query["type"])

    def holds(self, transition):
        if transition["weight"] is None:
            return self.is_open(transition)
        branches = [
            each for each in self.document.outgoing([transition["source"]], "always") if each["weight"]
        ]
        if transition is branches[0]:
            self.drawn = self.draw(branches)
        return transition is self.drawn

    def draw(self, branches):
        no_repeat = self.document.states[branches[0]["source"]]["no_repeat"]
        fresh = (each for each in branches if not (no_repeat and self.state.used.get(each["id"]) == 2))
        weights = [(each, self.evaluate(each["weight"])) for each in fresh if self.is_open(each)]
        left = [(each, weight) for each, weight in weights if weight > 0]
        if not left:
            return None
        totals = list(accumulate(weight for _, weight in left))
        return left[bisect_right(totals[:-1], (self.roll() - 1) / DICE * totals[-1])][0]

    def note_taken(self, transition):
        if transition["weight"] and self.document.states[transition["source"]]["no_repeat"]:
            for each in self.document.outgoing([transition["source"]], "always"):
                self.state.used.pop(each["id"], None)
            self.state.used[transition["id"]] = 2
        if transition["cooldown"]:
            length = self.evaluate(transition["cooldown"])
            self.drop_timers("cooldown", transition["id"])
            if length > 0:
                self.add_timer(length, {"cooldown": transition["id"]} | unit_of(transition["cooldown"]))

    def drop_timers(self, field, value):
        self.state.timers = [each for each in self.state.timers if each[1].get(field) != value]

    def is_open(self, transition):
        for due, entry in self.state.timers:
            if entry.get("cooldown") == transition["id"] and due > self.reading_for(entry):
                return False
        return transition["guard"] is None or self.evaluate(transition["guard"])

    def word(self, phrase):
        values = self.document.phrases[phrase]["values"]
        texts = {each["key"]: as_text(self.evaluate(each["value"])) for each in values}
        limited("".join(texts.values()))
        return texts

    def run(self, actions):
        for action in actions:
            self.time_matters = True
            match action["do"]:
                case "assign":
                    self.write(self.document.variables[action["variable"]], self.evaluate(action["value"]))
                case "if":
                    taken = (each["then"] for each in action["branches"] if self.evaluate(each["test"]))
                    self.run(next(taken, action["else"]))
                case "once":
                    self.run(action["then"] if self.is_first_time(action["id"]) else [])
                case "say" | "vary":
                    phrase = action.get("phrase") or self.vary(action["order"], action["phrases"])
                    self.step_cues.append({"line": phrase, "values": self.word(phrase)})
                case "direction":
                    self.step_cues.append({"direction": action["id"]})
                case "command":
                    parameters = self.document.commands[action["command"]]["parameters"]
                    args = zip(parameters, action["args"], strict=True)
                    fields = {each["id"]: self.evaluate(value) for each, value in args}
                    self.step_cues.append({"command": action["command"], "fields": fields})
                case "cancel":
                    self.drop_timers("name", action["event"])
                case "raise" | "broadcast":
                    self.emit(action)

    def is_first_time(self, key):
        is_first = key not in self.state.used
        self.state.used[key] = 1
        return is_first

    def emit(self, action):
        delay = action["delay"] and self.evaluate(action["delay"])
        fields = {each["name"]: self.evaluate(each["value"]) for each in action["fields"]}
        if action["do"] == "raise" and delay is None:
            self.queue.append((action["event"], fields))
            return
        event = self.document.events[action["event"]]
        by_id = {each["id"]: fields[each["name"]] for each in event["fields"]}
        entry = {"event": event["id"], "name": event["name"], "fields": by_id}
        if delay is None:
            self.step_cues.append(entry)
        elif sum("event" in each for _, each in self.state.timers) >= 1000:
            raise ScriptFault("more than 1,000 delayed events are waiting")
        else:
            self.add_timer(max(delay, 1), entry | unit_of(action["delay"]))

    def start_timer(self, transition, delay):
        unit = unit_of(transition["delay"])
        delay = min(delay, LONGEST_WAIT) if unit else delay
        self.add_timer(max(delay, 1), {"transition": transition["id"]} | unit)

    def cancel_timers(self, transitions):
        unwanted = [each["id"] for each in transitions]
        self.state.timers = [each for each in self.state.timers if each[1].get("transition") not in unwanted]

    def vary(self, order, phrases):
        used = self.state.used
        fresh = [each for each in phrases if each not in used] or phrases[-1:]
        chosen = fresh[between(self.roll(), 0, len(fresh) - 1) if order == "shuffle" else 0]
        for each in phrases:
            if used.get(each) == 2:
                del used[each]
        used[chosen] = 1
        if order != "sequence" and all(each in used for each in phrases):
            for each in phrases:
                del used[each]
            if order == "shuffle":
                used[chosen] = 2
        return chosen
