"""A world as docs/world.md describes it. Nobody sleeps: every character is given every tick."""

import math
import warnings
from copy import deepcopy
from fractions import Fraction
from functools import partial

from clock import END_OF_TIME, HALF, SECOND, SLACK

from scripts import ScriptFault, typed

INPUTS = (
    "send",
    "choose",
    "next_line",
    "tick",
    "advance_time",
    "refresh",
    "assign_to",
    "shut_down",
    "answer_task",
)
ZEROS = {"bool": False, "int": 0, "float": 0.0, "text": ""}
RETRY_PAUSE = 10_000


def waits_of(character):
    """The microseconds until its next tick, and until its next timer in seconds."""
    state = character.state
    if character.rate:
        yield max(1, math.floor(Fraction(SECOND, character.rate) - state.lead - SLACK) + 1)
    if timer := character.first_in_seconds():
        yield max(1, timer[0] - character.time_at(state.clock, state.lead))


class JsonWorld:
    def __init__(self, audience):
        self.audience, self.cast = audience, {}
        self.queue, self.noticing, self.owed, self.failures = [], set(), {}, {}
        self.carry, self.paused = 0, {}
        self.calling, self.busy, self.failing = [], False, set()

    @property
    def names(self):
        return list(self.cast)

    def __getitem__(self, name):
        return self.cast[name]

    def join(self, character, name):
        if not name or name in self.cast or any(each is character for each in self.cast.values()):
            raise ValueError("that name or that character is in the world already")
        self.cast[name] = character
        character.passes_on = partial(self.post, name)
        for method in filter(partial(hasattr, character), INPUTS):
            own = partial(getattr(type(character), method), character)
            vars(character)[method] = partial(self.direct_call, name, character, own)
        self.collect(character)

    def add(self, character, name):
        self.join(character, name)
        if not self.busy and not self.calling:
            self.run(lambda: self.settle(passes_broadcasts=False))

    def remove(self, name):
        character = self.cast.pop(name)
        self.owed.pop(name, None)
        self.paused.pop(name, None)
        self.noticing.discard(name)
        if character not in self.calling:
            character.passes_on = None
        self.settle_if_free()

    def post(self, sender, event, fields):
        self.queue.append({"sender": sender, "event": event, "fields": fields})

    def collect(self, character):
        if character.passes_on and not hasattr(character.host, "broadcast"):
            for cue in [each for each in character.waiting if "event" in each]:
                character.waiting.remove(cue)
                character.passes_on(*character.public_cue(cue).args)

    def direct_call(self, name, character, method, /, *arguments, **options):
        if character in self.calling or self.cast.get(name) is not character:
            return method(*arguments, **options)
        self.give_turn(name)
        self.read_others(name)
        try:
            return self.call(name, character, lambda: method(*arguments, **options))
        finally:
            self.settle_if_free()

    def call(self, name, character, work):
        self.calling.append(character)
        try:
            return work()
        finally:
            self.calling.pop()
            self.collect(character)
            if self.cast.get(name) is not character:
                character.passes_on = None

    def attempt(self, name, work):
        try:
            if character := self.cast.get(name):
                self.call(name, character, lambda: work(character))
        except Exception as failure:
            self.keep(name, failure)

    def keep(self, name, failure):
        if self.failures and name not in self.failures:
            warnings.warn(f"{name} also failed", RuntimeWarning, stacklevel=1)
        self.failures.setdefault(name, failure)

    def run(self, work):
        self.busy = True
        work()
        self.busy, failures, self.failures = False, self.failures, {}
        for failure in failures.values():
            raise failure

    def settle_if_free(self):
        if not self.busy and not self.calling:
            self.run(self.settle)

    def send(self, event, /, **fields):
        if not isinstance(event, str):
            raise TypeError("an event is sent by its name")
        self.post("", event, fields)
        self.settle_if_free()

    def tick(self, count):
        self.require_time(count >= 0 and count % 1 == 0)

        def work():
            self.finish_instant()
            for _ in range(count):
                self.owed = dict.fromkeys(self.cast, (1, 0))
                self.finish_instant()

        self.run(work)

    def advance_time(self, seconds):
        self.require_time(not isinstance(seconds, bool) and 0 <= seconds <= END_OF_TIME / SECOND)
        length = self.carry + Fraction(seconds) * SECOND
        left = math.floor(length + HALF)
        self.carry = length - left

        def work(left):
            self.finish_instant()
            while left:
                pauses = {name: self.paused.get(name, 0) for name in self.cast}
                step = min([left, *(pauses[name] + wait for name in pauses for wait in waits_of(self[name]))])
                left -= step
                self.owed = {name: (0, step - pause) for name, pause in pauses.items() if step > pause}
                self.paused = {name: pause - step for name, pause in pauses.items() if pause > step}
                self.finish_instant()

        self.run(partial(work, left))

    def require_time(self, is_valid):
        if not is_valid or self.busy or any(each.busy for each in self.calling):
            raise ValueError("the world cannot be given this time now")

    def finish_instant(self):
        for name in self.names:
            self.give_turn(name)
        self.settle()

    def give_turn(self, name):
        if name in self.owed:
            ticks, length = self.owed.pop(name)
            self.attempt(name, lambda each: each.tick(1) if ticks else self.give_seconds(name, length))

    def give_seconds(self, name, length):
        character = self.cast[name]
        try:
            # A fault takes back only the last microsecond.
            for part in [length] if character.rate or length == 1 else [length - 1, 1]:
                character.advance_time(Fraction(part, SECOND))
        except Exception:
            self.paused[name] = max(0, RETRY_PAUSE - min(waits_of(character), default=RETRY_PAUSE))
            raise

    def settle(self, passes_broadcasts=True):
        for _ in range(1000 + len(self.queue) + 10 * len(self.cast)):
            self.publish()
            if self.queue and passes_broadcasts:
                self.pass_on(self.queue[0])
                self.queue.pop(0)
            elif self.noticing:
                for name in self.names:
                    if name in self.noticing:
                        self.noticing.remove(name)
                        self.attempt(name, lambda character: character.refresh())
            else:
                return
        self.queue, self.noticing = [], set()
        self.keep("", ScriptFault("the characters answer each other without end"))

    def pass_on(self, message):
        if "hearers" not in message:
            chosen = self.audience(*message.values()) if message["sender"] else None
            chosen = self.names if chosen is None else chosen
            if not isinstance(chosen, list) or not all(isinstance(each, str) for each in chosen):
                self.keep("", TypeError("an audience is a list of names"))
            chosen = chosen if isinstance(chosen, list) else []
            message["hearers"] = [each for each in self.cast if each in chosen and each != message["sender"]]
        while message["hearers"]:
            name = message["hearers"].pop(0)
            self.attempt(name, lambda character: character.send(message["event"], **message["fields"]))
            self.publish()

    def publish(self):
        for name in self.names:
            self.read_others(name)

    def read_others(self, name):
        character = self.cast[name]
        for variable in character.document.variables.values():
            if reads := variable.get("reads"):
                value = self.value_of(reads, variable["type"])
                if value is None:
                    continue
                if variable["id"] not in character.state.assigned or character.read(variable) != value:
                    type(character).assign_to(character, variable, value)
                    self.noticing.add(name)

    def value_of(self, reads, kind):
        source, key = self.cast.get(reads["character"]), str(reads)
        if source is None:
            return ZEROS[kind]
        if source.busy:
            return None
        if reads["state"]:
            return reads["state"] in source.active
        if all(each["name"] != reads["output"] for each in source.document.data["outputs"]):
            return ZEROS[kind]
        try:
            value = source.output(reads["output"])
        except Exception as failure:
            if key not in self.failing:
                self.keep(reads["character"], failure)
            self.failing.add(key)
            return None
        self.failing.discard(key)
        try:
            return typed(source.document, value, kind)
        except Exception:
            return ZEROS[kind]

    def snapshot(self):
        cast = [
            {
                "name": name,
                "snapshot": character.snapshot(),
                "owed": list(self.owed.get(name, (0, 0))),
                "refresh": name in self.noticing,
            }
            for name, character in self.cast.items()
        ]
        return {"world": 1, "carry": float(self.carry), "cast": cast, "broadcasts": deepcopy(self.queue)}

    @classmethod
    def restore(cls, data, make, audience):
        if not isinstance(data, dict) or data.get("world") != 1:
            raise ValueError("this is not the snapshot of a world")
        names = {each["name"] for each in data["cast"] if each["name"] and len(each["owed"]) == 2}
        if len(names) < len(data["cast"]) or abs(data["carry"]) > 1:
            raise ValueError("the snapshot of the world is damaged")
        world = cls(audience)
        world.queue, world.carry = deepcopy(data["broadcasts"]), Fraction(data["carry"])
        for each in data["cast"]:
            if character := make(each["name"], each["snapshot"]["chart"], each["snapshot"]):
                world.join(character, each["name"])
                if max(each["owed"]) > 0:
                    world.owed[each["name"]] = each["owed"]
                if each["refresh"]:
                    world.noticing.add(each["name"])
        return world
