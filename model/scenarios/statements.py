"""Reads one line of a scenario."""

import json
import re
from dataclasses import replace

from model import limits
from model.chart import Value
from model.scenarios.scenario import INPUTS, VERBS, Statement
from model.scenarios.tokens import Misspelt, Tokens
from model.script.diagnostics import did_you_mean
from model.simulation.playthrough import FAIL, SUCCEED

_MEANWHILE = re.compile(r"\s*at call ([1-9][0-9]{0,8}):\s*+(?!at call)(.*)", re.I)


def parse_statement(line: str) -> Statement:
    """Raises `Misspelt`."""
    if not line.strip() or line.lstrip().startswith("#"):
        return Statement("", text=line)
    if meanwhile := _MEANWHILE.fullmatch(line):
        inner = parse_statement(meanwhile[2])
        if inner.verb not in INPUTS:
            raise Misspelt("only an input can come in the middle of another")
        return replace(inner, call=int(meanwhile[1]))
    word, rest, *_ = *line.strip().split(maxsplit=1), ""
    verb = word.lower()
    if verb not in VERBS:
        raise Misspelt(f"a line cannot start with {word[:40]}.{did_you_mean(verb, VERBS)}")
    if verb in ("start", "dice"):
        return _start(rest) if verb == "start" else _dice(rest.lower().replace(",", " ").split())
    tokens = Tokens(rest)
    statement = _statement(verb, tokens)
    tokens.need("")
    return statement


def _statement(verb: str, tokens: Tokens) -> Statement:
    match verb:
        case "send" | "broadcasts":
            return Statement(verb, (tokens.name(),), fields=tokens.bracketed(tokens.assignment))
        case "does":
            return Statement(verb, (tokens.name(),), tokens.bracketed(tokens.value))
        case "set" | "now":
            name, value = tokens.assignment()
            return Statement(verb, (name,), value=value)
        case "answer":
            name, args = tokens.name(), tokens.bracketed(lambda: None if tokens.skip("*") else tokens.value())
            tokens.need("=")
            given = tuple(each for each in args if each is not None)
            if given and given != args:
                raise Misspelt("* stands for all of the arguments, so give it alone")
            return Statement(verb, (name,), given if given == args else None, value=tokens.value())
        case "tick":
            return Statement(verb, value=_whole(tokens.value() if tokens.next else 1, 0, limits.TICKS))
        case "refresh":
            return Statement(verb, value=tokens.skip("choices") or None)
        case "seed":
            return Statement(verb, value=_whole(tokens.value(), -limits.NUMBER, limits.NUMBER))
        case "choose":
            words = tokens.name() if tokens.next.endswith("”") and tokens.next[0] == "“" else tokens.words()
            return Statement(verb, (words,), value=_whole(tokens.value(), 1, 10**6) if tokens.next else 1)
        case "says":
            speaker = "" if tokens.next == ":" else tokens.name()
            tokens.need(":")
            return Statement(verb, (speaker,) if speaker else (), text=tokens.words())
        case "in" | "offers":
            return Statement(
                verb, () if verb == "offers" and tokens.skip("nothing") else tokens.several(tokens.name)
            )
        case "faults":
            return Statement(verb, text=tokens.words())
    return Statement(verb)


def _whole(value: Value, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Misspelt(f"a whole number from {low:,} to {high:,} is needed here")
    return value


def _start(rest: str) -> Statement:
    word, tokens = rest.partition(" ")[0].lower(), Tokens(rest.partition(" ")[2])
    if word == "from":
        try:
            snapshot = json.loads(text := tokens.words())
        except (ValueError, RecursionError):
            snapshot = None
        if isinstance(snapshot, dict):
            return Statement("start", text=text)
    elif word in ("", "in"):
        statement = Statement("start", tokens.several(tokens.name) if word else ())
        tokens.need("")
        return statement
    raise Misspelt("write start, or start in State, or start from and a snapshot's JSON")


def _dice(words: list[str]) -> Statement:
    repeat = "always" in words
    rolls = []
    for word in [] if words == ["free"] else [each for each in words if each != "always"] or [""]:
        roll = {"succeed": SUCCEED, "fail": FAIL}.get(word)
        roll = float(word) if roll is None and re.fullmatch(r"([0-9]*\.)?[0-9]+(e-[0-9]+)?", word) else roll
        if roll is None or roll > 1:
            raise Misspelt("dice takes succeed, fail or numbers from 0 to 1, then perhaps always; or free")
        rolls.append(roll)
    return Statement("dice", args=tuple(rolls), value=repeat)
