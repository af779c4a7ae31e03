"""Parses one line of a scenario, by recursive descent."""

import json
import re
from dataclasses import replace

from model import limits
from model.chart import Value
from model.scenarios.scenario import INPUTS, VERBS, Statement
from model.scenarios.tokens import ScenarioSyntaxError, TokenStream
from model.script.diagnostics import did_you_mean
from model.simulation.playthrough import FAIL, SUCCEED

_NESTED_INPUT = re.compile(r"\s*at call ([1-9][0-9]{0,8}):\s*+(?!at call)(.*)", re.I)


def parse_statement(line: str) -> Statement:
    """Parses a line. Raises `ScenarioSyntaxError`."""
    if not line.strip() or line.lstrip().startswith("#"):
        return Statement("", text=line)
    if nested := _NESTED_INPUT.fullmatch(line):
        inner = parse_statement(nested[2])
        if inner.verb not in INPUTS:
            raise ScenarioSyntaxError("only an input can come in the middle of another")
        return replace(inner, call=int(nested[1]))
    word, rest, *_ = *line.strip().split(maxsplit=1), ""
    verb = word.lower()
    if verb not in VERBS:
        raise ScenarioSyntaxError(f"a line cannot start with {word[:40]}.{did_you_mean(verb, VERBS)}")
    if verb in ("start", "dice"):
        return _start(rest) if verb == "start" else _dice(rest.lower().replace(",", " ").split())
    tokens = TokenStream(rest)
    statement = _statement(verb, tokens)
    tokens.expect("")
    return statement


def _statement(verb: str, tokens: TokenStream) -> Statement:
    match verb:
        case "send" | "broadcasts":
            return Statement(verb, (tokens.name(),), fields=tokens.bracketed(tokens.assignment))
        case "does":
            return Statement(verb, (tokens.name(),), tokens.bracketed(tokens.value))
        case "set" | "now":
            name, value = tokens.assignment()
            return Statement(verb, (name,), value=value)
        case "answer":
            name = tokens.name()
            args = tokens.bracketed(lambda: None if tokens.accept("*") else tokens.value())
            tokens.expect("=")
            given = tuple(each for each in args if each is not None)
            if given and given != args:
                raise ScenarioSyntaxError("* stands for all of the arguments, so give it alone")
            return Statement(verb, (name,), given if given == args else None, value=tokens.value())
        case "tick":
            return Statement(verb, value=_integer(tokens.value() if tokens.next else 1, 0, limits.TICKS))
        case "wait":
            return Statement(verb, value=_seconds(tokens))
        case "done" | "fail":
            return _task_ending(verb, tokens)
        case "shut":
            if not tokens.accept("down"):
                raise ScenarioSyntaxError("write shut down")
        case "refresh":
            return Statement(verb, value=tokens.accept("choices") or None)
        case "variant":
            return Statement(verb, (tokens.name(),))
        case "seed":
            return Statement(verb, value=_integer(tokens.value(), -limits.NUMBER, limits.NUMBER))
        case "choose":
            words = tokens.name() if tokens.next.endswith("”") and tokens.next[0] == "“" else tokens.words()
            return Statement(verb, (words,), value=_integer(tokens.value(), 1, 10**6) if tokens.next else 1)
        case "says":
            speaker = "" if tokens.next == ":" else tokens.name()
            tokens.expect(":")
            return Statement(verb, (speaker,) if speaker else (), text=tokens.words())
        case "in" | "offers":
            return Statement(
                verb, () if verb == "offers" and tokens.accept("nothing") else tokens.comma_list(tokens.name)
            )
        case "waits":
            return Statement(verb, text=_words_after_at(tokens))
        case "hold":
            if (what := tokens.take()) not in ("commands", "nothing"):
                raise ScenarioSyntaxError("write hold commands, or hold nothing")
            return Statement(verb, value=what == "commands")
        case "faults" | "directs":
            return Statement(verb, text=tokens.words())
    return Statement(verb)


def _task_ending(verb: str, tokens: TokenStream) -> Statement:
    """`done search 2 = 5` gives a result to the second running task of that name."""
    name, number = tokens.name(), 1
    if numbered := re.fullmatch(r"(\S+)\s+([0-9]{1,9})", name):
        name, number = numbered[1], _integer(int(numbered[2]), 1, 10**6)
    result = tokens.value() if verb == "done" and tokens.accept("=") else None
    return Statement(verb, (name,), (number,), value=result)


def _words_after_at(tokens: TokenStream) -> str:
    if not tokens.accept("at"):
        raise ScenarioSyntaxError('write waits at "WORDS", with the words of a line in quotes')
    return tokens.name()


def _seconds(tokens: TokenStream) -> float:
    found = re.fullmatch(r"((?:\d+\.?\d*|\.\d+)(?:e-?\d+)?)\s*(?:s|seconds?)", tokens.words(), re.ASCII)
    if not found or float(found[1]) > limits.SECONDS:
        raise ScenarioSyntaxError(f"write wait 2.5 seconds, with a number from 0 to {limits.SECONDS:,}")
    return float(found[1])


def _integer(value: Value, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ScenarioSyntaxError(f"a whole number from {low:,} to {high:,} is needed here")
    return value


def _start(rest: str) -> Statement:
    word, operands, *_ = *rest.split(maxsplit=1), "", ""
    word, tokens = word.lower(), TokenStream(operands)
    if word == "from":
        try:
            snapshot = json.loads(text := tokens.words())
        except (ValueError, RecursionError):
            snapshot = None
        if isinstance(snapshot, dict):
            return Statement("start", text=text)
    elif word == "at" and tokens.next:
        statement = Statement("start", (tokens.words(),), value=True)
        tokens.expect("")
        return statement
    elif word in ("", "in"):
        statement = Statement("start", tokens.comma_list(tokens.name) if word else ())
        tokens.expect("")
        return statement
    raise ScenarioSyntaxError(
        "write start, or start in State, or start at and a scene's line, or start from and a snapshot's JSON"
    )


def _dice(words: list[str]) -> Statement:
    repeat = "always" in words
    rolls = []
    if words == ["free"]:
        return Statement("dice", value=False)
    for word in [each for each in words if each != "always"] or [""]:
        roll = {"succeed": SUCCEED, "fail": FAIL}.get(word)
        if re.fullmatch(r"([0-9]*\.)?[0-9]+(e-[0-9]+)?", word):
            roll = float(word)
        if roll is None or roll > 1:
            raise ScenarioSyntaxError(
                "dice takes succeed, fail or numbers from 0 to 1, then perhaps always; or free"
            )
        rolls.append(roll)
    return Statement("dice", args=tuple(rolls), value=repeat)
