"""Makes a scenario from a playthrough, and brings one up to date with a chart's new behaviour."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from model import limits
from model.errors import InputError
from model.scenarios.binding import Binding, Unmet
from model.scenarios.judging import Judge
from model.scenarios.scenario import Block, Scenario, Statement
from model.scenarios.scribe import Scribe
from model.scenarios.vocabulary import Vocabulary
from model.simulation.clock import stretches
from model.simulation.outcome import Outcome, outcome_of
from model.simulation.playable import Playable
from model.simulation.player import Player
from model.simulation.playthrough import Input, Playthrough, SetVariable, Tick


def scenario_of(playable: Playable, playthrough: Playthrough) -> Scenario:
    """An exact one. Inputs that can no longer be given are left out."""
    scribe, player = Scribe(playable), Player(playable, playthrough.start)
    before = outcome_of(player, player.opening)
    note = [Statement("", text="# " + " ".join(playthrough.title.split()))] if playthrough.title else []
    statements = [*note, Statement("exact"), *scribe.start(playthrough.start), *scribe.changes(None, before)]
    for input in (piece for each in playthrough.inputs for piece in _pieces(player, each)):
        step = player.give(input)
        if not step.refused and (head := scribe.input(input, step.before)):
            outcome = outcome_of(player, step)
            statements += [head, *scribe.changes(before, outcome, _given(input))]
            before = outcome
        if len(statements) > limits.SCENARIO_LINES - 20:
            raise InputError(
                f"This run is too long for a scenario, which holds {limits.SCENARIO_LINES:,} lines."
            )
    return scribe.scenario(statements)


def _pieces(player: Player, input: Input) -> Iterable[Input]:
    """A timer's own tick stands alone, so that a scenario notices it coming a tick early or late."""
    if isinstance(input, Tick) and not player.moment.pending and not player.attempt(input).fault:
        return stretches(player, input.count)
    return [input]


def _given(input: Input) -> str:
    return input.variable if isinstance(input, SetVariable) else ""


def accepted(scenario: Scenario, playable: Playable) -> Scenario:
    """Expects what the chart does now. It ends where an input can no longer be given."""
    scenario = Vocabulary(playable.chart).respelled(scenario)
    scribe = Scribe(playable)
    return scribe.scenario(list(_accepting(Binding(scenario, playable), scribe)), scenario)


def _accepting(binding: Binding, scribe: Scribe) -> Iterator[Statement]:
    preamble, (opening, *blocks) = binding.scenario.parts()
    try:
        player = Player(binding.playable, binding.start(preamble, opening.head))
    except Unmet as unmet:
        raise InputError(
            f"It cannot start, so there is nothing to accept: {unmet}", None, f"line {unmet.statement.line}"
        ) from unmet
    before, judge = outcome_of(player, player.opening), Judge(binding)
    yield from (*preamble, *[opening.head][: bool(opening.head.line)])
    yield from _body(binding, judge, scribe, opening, None, before, "")
    for block in blocks:
        try:
            input = binding.input(block.head, player)
        except Unmet:
            return
        passes = _passes(judge, block, before, outcome_of(player, player.attempt(input)))
        for piece in _pieces(player, input) if binding.scenario.exact and not passes else [input]:
            outcome = outcome_of(player, player.give(piece))
            if isinstance(piece, Tick) and piece != input:
                yield replace(block.head, value=piece.count, typed="")
                yield from scribe.changes(before, outcome)
            else:
                yield block.head
                yield from _body(binding, judge, scribe, block, before, outcome, _given(input))
                block = block._replace(body=[])
            before = outcome
        yield from (each for each in block.body if not each.verb)


def _passes(judge: Judge, block: Block, before: Outcome | None, outcome: Outcome) -> bool:
    try:
        judge.judge(block, before, outcome)
    except Unmet:
        return False
    return True


def _body(
    binding: Binding,
    judge: Judge,
    scribe: Scribe,
    block: Block,
    before: Outcome | None,
    outcome: Outcome,
    given: str,
) -> list[Statement]:
    """A step that is written by hand goes on expecting only the kinds of thing that it did."""
    if _passes(judge, block, before, outcome):
        return block.body
    comments, ids = [each for each in block.body if not each.verb], binding.scenario.ids
    values = [binding.vocabulary.find("value", x.names[0], ids) or "" for x in block.body if x.verb == "now"]
    if binding.scenario.exact:
        fresh = scribe.changes(before, outcome, given)
        kept = [each for each in scribe.expectations(outcome, (), values) if each not in fresh]
        return [*fresh, *kept, *comments]
    verbs = {"says" if each.verb == "silent" else each.verb for each in block.body}
    fresh = list(scribe.expectations(outcome, verbs, values))
    silent = "says" in verbs and all(each.verb != "says" for each in fresh)
    return [*fresh, *[Statement("silent")] * silent, *comments]
