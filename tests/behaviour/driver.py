"""Plays steps on any class with the public methods, and reports what was seen.

It is also run under Python 2.7 and inside Ren'Py, so it imports nothing from the project.
"""

import json


def spell(value):
    if isinstance(value, dict):
        return "{" + ", ".join("%s=%s" % (key, spell(value[key])) for key in sorted(value)) + "}"
    return "%.14g" % value if isinstance(value, float) else "%s" % (value,)


def spell_cue(cue):
    if hasattr(cue, "text"):
        return "%s: %s" % (cue.speaker, cue.text) if cue.speaker else cue.text
    return "%s(%s)" % (cue.name, ", ".join(spell(each) for each in cue.args))


class Host(object):
    """`given` holds `answers` by query, `values` by game variable, and by command the steps it takes."""

    def __init__(self, given, player):
        self.__dict__.update(given.get("values", {}))
        self._answers, self._player = dict(given.get("answers", {})), player
        for name in self._answers:
            setattr(self, name, self._query(name))
        for name, steps in given.get("commands", {}).items():
            setattr(self, name, self._command(name, steps))
        if given.get("say"):
            self.say = lambda line: player.heard.append(spell_cue(line))

    def _query(self, name):
        def query(*args):
            answer = self._answers[name]
            return answer.get(args[0], False) if isinstance(answer, dict) else answer

        return query

    def _command(self, name, steps):
        def command(*args):
            self._player.heard.append("%s(%s)" % (name, ", ".join(spell(each) for each in args)))
            for step in steps:
                self._player.act(*step)

        return command


class Player(object):
    def __init__(self, kind, host, seed):
        self.kind, self.seed, self.heard, self.npc = kind, seed, [], None
        self.host = None if host is None else Host(host, self)

    def act(self, verb, name=None, value=None):
        npc = self.npc
        if verb == "start":
            self.npc = self.kind(self.host, self.seed)
        elif verb in ("send", "can", "cannot"):
            return getattr(npc, verb)(name, **value)
        elif verb == "force":
            npc.force_rolls(name, bool(value))
        elif verb in ("tick", "choose"):
            getattr(npc, verb)(name)
        elif verb == "refresh":
            npc.refresh(bool(name))
        elif verb == "events":
            return ", ".join(npc.events())
        elif verb == "in":
            return npc.is_in(name)
        elif verb == "get":
            return getattr(npc.vars, name)
        elif verb == "output":
            return getattr(npc.outputs, name)
        elif verb == "set":
            setattr(npc.vars, name, value)
        elif verb == "game":
            return getattr(self.host, name) if value is None else setattr(self.host, name, value)
        elif verb == "answer":
            self.host._answers[name] = value
        elif verb == "listen":
            npc.listen(lambda change: self.heard.append("%s %s" % (change.kind, change.name)))
        elif verb == "restore":
            self.npc = self.kind.restore(json.loads(json.dumps(npc.snapshot())), self.host)
        else:
            raise NotImplementedError(verb)
        return None

    def observe(self, step):
        """`States | cues; ... ? choices; ... = result`, with the empty parts left out."""
        try:
            result = self.act(*step)
        except IndexError:
            result = "no such choice"
        except (RuntimeError, TypeError, ValueError) as error:
            result = "%s" % (error,)
        if self.npc is None:
            return "= %s" % result
        cues, self.heard = self.heard + [spell_cue(cue) for cue in self.npc.take_cues()], []
        parts = [", ".join(self.npc.states) + (" (finished)" if self.npc.finished else "")]
        parts += ["| " + "; ".join(cues)] if cues else []
        parts += ["? " + "; ".join(each.text for each in self.npc.choices)] if self.npc.choices else []
        if result is not None and not (step[0] == "send" and result is True):
            parts.append("= " + spell(result))
        return " ".join(parts)


def play(kind, steps, host=None, seed=0):
    player = Player(kind, host, seed)
    trace = [player.observe(["start"])]
    return trace + [player.observe(step) for step in steps] if player.npc is not None else trace
