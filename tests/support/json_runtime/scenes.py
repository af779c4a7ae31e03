"""Playing scenes, and finding a saved position again."""

import re
from types import SimpleNamespace

from words import MARK, share_of

from scripts import ScriptRunner, limited

TURNS = ("jump", "leave", "return", "end", "section")


class ScenePlayer(ScriptRunner):
    """The part of a character that plays beats. `state.positions` says where each scene stands."""

    @property
    def scenes(self):
        return [each for each in self.leaves if self.document.kind(each) == "scene"]

    def beat_of(self, scene):
        return self.document.beats[scene].get(self.state.positions[scene].beat)

    def waits_on(self, scene, kind):
        beat = self.beat_of(scene)
        return beat if beat and beat["kind"] == kind and self.state.positions[scene].played else None

    def has_ended(self, scene):
        return self.state.positions[scene].played and self.beat_of(scene) is None

    def menu_of(self, scene):
        line = self.waits_on(scene, "line")
        if line and line["is_prompt"]:
            return self.document.beats[scene][line["following"]]
        return self.waits_on(scene, "menu")

    def go(self, scene, beat):
        self.state.positions[scene].beat, self.state.positions[scene].played = beat, False

    def start_scene(self, scene):
        first = next(iter(self.document.beats[scene]), "")
        self.state.positions[scene] = SimpleNamespace(
            beat=first, played=False, calls=[], ticket=None, values={}
        )

    def resume_scene(self, scene):
        if scene not in self.state.positions or self.waits_on(scene, "leave"):
            self.start_scene(scene)
        else:
            line = self.waits_on(scene, "line")
            if line and (phrase := self.document.phrases[line["id"]])["lead_in"] is not None:
                self.state.unfinished = self.state.positions[scene].values[lead_in_key(phrase)]
            command = self.waits_on(scene, "command")
            self.go(scene, command["following"] if command else self.state.positions[scene].beat)

    def play(self, scene):
        position, beat = self.state.positions[scene], self.beat_of(scene)
        position.played = True
        match beat["kind"] if beat else "return":
            case "line":
                position.values = self.word(beat["id"])
                if self.is_said_now(self.document.phrases[beat["id"]], position.values):
                    self.step_cues.append({"line": beat["id"], "values": position.values})
                else:
                    self.go(scene, beat["following"])
            case "command":
                self.run(beat["actions"])
            case "task":
                self.await_task(scene, [*map(self.evaluate, beat["task"]["args"])], self.step_cues)
            case "leave":
                self.microstep([self.document.transitions[beat["id"]]])
            case "run" if beat["cases"]:
                taken = (each["then"] for each in beat["cases"] if self.evaluate(each["test"]))
                self.go(scene, next(taken, beat["target"]))
            case "run" if beat["variants"]:
                self.go(scene, self.vary(beat["order"], beat["variants"]))
            case "run":
                self.run(beat["actions"])
                self.go(scene, beat["following"])
            case "once":
                self.go(scene, beat["target" if self.is_first_time(beat["id"]) else "following"])
            case "section" | "return" if position.calls:
                self.go(scene, self.document.beats[scene][position.calls.pop()]["following"])
            case "return":
                position.beat = ""
                self.raise_done(scene)
            case "call":
                position.calls.append(beat["id"])
                self.go(scene, beat["target"])
            case "end":
                position.calls = []
                self.go(scene, "")
            case "section" | "jump":
                self.go(scene, beat["target"])

    def is_said_now(self, phrase, values):
        if not phrase["runs_on"] and phrase["lead_in"] is None:
            return True
        kept = {}
        for language in (None, *sorted(self.document.data["translations"])):
            before = share_of(self.state.unfinished, language)
            text = self.words_in(language, phrase["id"], values).text
            if phrase["runs_on"]:
                kept[language] = before + text.replace(MARK, "")
            else:
                before = re.sub(" +", " ", before).lstrip(" ")
                kept[language] = before.rstrip(" ") if text[:1] in ("", " ") else before
        joined = kept[None] + "".join(MARK + x + MARK + kept[x] for x in kept if kept[x] != kept[None])
        if phrase["runs_on"]:
            self.state.unfinished = joined
            limited(joined)
            return False
        self.state.unfinished, values[lead_in_key(phrase)] = "", joined
        return bool(self.words_in(None, phrase["id"], values).text)

    def await_task(self, scene, arguments, cues):
        position = self.state.positions[scene]
        self.state.tickets += 1
        position.ticket, position.arguments = self.state.tickets, arguments
        name = self.document.commands[self.beat_of(scene)["task"]["command"]]["name"]
        cues.append({"task": position.ticket, "scene": scene, "name": name, "args": arguments})

    def stop_task(self, scene):
        position = self.state.positions.get(scene)
        if position and position.ticket:
            self.step_cues.append({"cancel": position.ticket})
            position.ticket = None

    def saved_position(self, scene):
        position, beat = self.state.positions[scene], self.beat_of(scene)
        task = position.ticket and {"stamp": beat["task"]["stamp"], "arguments": position.arguments}
        return {
            **({"task": task} if task else {}),
            "beat": position.beat,
            "played": position.played,
            "calls": position.calls,
            "values": (position.values if self.waits_on(scene, "line") else {})
            | ({"unfinished:": self.state.unfinished} if self.state.unfinished else {}),
            "after": beat["after"] if beat else "",
            "section": beat["section"] if beat else "",
            "fallbacks": fallbacks(self.document.beats[scene], beat) if beat else [],
        }

    def load_position(self, scene, saved):
        """True if the scene is where it was."""
        self.start_scene(scene)
        if saved is None:
            return False
        self.state.unfinished = saved["values"].get("unfinished:", "")
        beats, position = self.document.beats[scene], self.state.positions[scene]
        position.calls = [each for each in saved["calls"] if each in beats and beats[each]["kind"] == "call"]
        if saved["beat"] in ("", *beats):
            position.beat, position.played = saved["beat"], saved["played"]
            return True
        position.beat = next(replacements(beats, saved), position.beat)
        return False


def lead_in_key(phrase):
    return phrase["values"][phrase["lead_in"]]["key"]


def fallbacks(beats, beat):
    found = []
    for count in range(16):
        found += [beat["id"]] * (count > 0) + beat["choices"][1:]
        if beat["kind"] in TURNS:
            break
        if not beat["following"]:
            return [*found, ""]
        beat = beats[beat["following"]]
    return found


def replacements(beats, saved):
    def kind(key):
        return beats[key]["kind"] if key in beats else None

    if kind(saved["after"]) == "line":
        below = reached = beats[saved["after"]]["following"]
        while reached not in saved["fallbacks"] and kind(reached) == "line":
            reached = beats[reached]["following"]
        if reached in saved["fallbacks"] or kind(reached) == "menu":
            yield below
    yield from (each for each in saved["fallbacks"] if each in ("", *beats))
    if saved["section"] in beats:
        yield beats[saved["section"]]["following"]
