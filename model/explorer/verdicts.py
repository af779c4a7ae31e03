"""A verdict for each target: reached, impossible with the reason, or unknown with what is in the way."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from model.chart.titles import one_line
from model.checks.wording import mention, subject
from model.explorer.explorer import Explorer
from model.explorer.proofs.evaluation import sources_in
from model.explorer.source_names import source_name, values_text
from model.explorer.targets import Target, TargetKind
from model.explorer.witness import Witnesses
from model.simulation.playthrough import Playthrough
from model.wording import counted, listed

Outcome = Literal["reached", "impossible", "unknown"]
_MAX_OBSTACLES = 3


class Verdict(NamedTuple):
    id: str
    kind: TargetKind
    element: str
    """The state or transition that is it or holds it."""
    title: str
    outcome: Outcome
    reason: str = ""
    """Unless it was reached: why it is impossible, or what is in the way."""
    witness: int | None = None
    inputs: int = 0
    """The number of the search's inputs that reach it, after the start."""

    @property
    def heading(self) -> str:
        if self.kind in ("state", "goal"):
            return f"The {self.kind} {self.title}"
        return self.title[:1].upper() + self.title[1:]

    @property
    def detail(self) -> str:
        return self.reason or (f"after {counted(self.inputs, 'step')}" if self.inputs else "at the start")


@dataclass(frozen=True)
class Verdicts:
    by_id: dict[str, Verdict] = field(default_factory=dict)
    witnesses: Witnesses = field(default_factory=Witnesses)

    def playthrough(self, key: str) -> Playthrough | None:
        verdict = self.by_id[key]
        if verdict.witness is None:
            return None
        return self.witnesses.playthrough(verdict.witness, f"A way to {verdict.title}")

    def __str__(self) -> str:
        counts = Counter(each.outcome for each in self.by_id.values())
        return ", ".join(f"{counts[each]:,} {each}" for each in get_args(Outcome))


def verdicts_of(explorer: Explorer) -> Verdicts:
    judge, found = Reasons(explorer), {}
    for key, target in explorer.targets.items():
        verdict = Verdict(key, target.kind, judge.holder(target), judge.title(target), "reached")
        if edge := explorer.space.first_edge.get(key):
            found[key] = verdict._replace(witness=explorer.recorder.record(edge), inputs=edge.situation.depth)
        elif explorer.is_impossible(key):
            found[key] = verdict._replace(outcome="impossible", reason=judge.why_impossible(target))
        else:
            found[key] = verdict._replace(outcome="unknown", reason=judge.why_unknown(target))
    return Verdicts(found, explorer.recorder.witnesses)


class Reasons:
    """Puts the explorer's results in a designer's words."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer
        self._chart, self._program = explorer.space.chart, explorer.space.program
        self._reached = explorer.space.first_edge

    def holder(self, target: Target) -> str:
        phrase = self._program.phrases.get(target.id)
        return target.id if target.id in self._chart.transitions else phrase.owner if phrase else target.state

    def title(self, target: Target) -> str:
        """As within a sentence."""
        arrow = self._chart.transitions.get(target.id)
        if arrow and not arrow.trigger.strip() and arrow.targets:
            ends = listed([mention(self._chart, each) for each in arrow.targets])
            return f"{mention(self._chart, target.id)} to {ends}"
        if self._chart.find(target.id):
            return mention(self._chart, target.id)
        if phrase := self._program.phrases.get(target.id):
            what = f'the {target.kind} "{one_line(phrase.words, 50)}"'
        else:
            what = f"the jump {self._program.transitions[target.id].name}"
        holder = self.holder(target)
        return f"{what} {'in' if holder == target.state else 'on'} {mention(self._chart, holder)}"

    def _first_unreached(self, target: Target) -> Target:
        """The nearest to real play of those that it lies behind, with the same outcome."""
        explorer, seen = self._explorer, {target.id}
        while True:
            before = [target.previous, *explorer.causes.ways_in.get(target.id, ())]
            alike = (
                key for key in before
                if key in explorer.targets and key not in self._reached and key not in seen
                and explorer.is_impossible(key) == explorer.is_impossible(target.id)
            )  # fmt: skip
            if (key := next(alike, None)) is None:
                return target
            seen.add(key)
            target = explorer.targets[key]

    def values_in_the_way(self, target: Target) -> str:
        """Such as "gold is at most 3", if a proof found that one of its conditions always goes wrong."""
        proof = self._explorer.proofs.get(target.id)
        for test, truth in target.conditions if proof else ():
            settled = proof and proof.interpreter.settled.get(id(test))
            if settled and settled.truth != truth:
                return values_text(self._explorer.prover.skeleton.desugarer, self._chart, settled.values)
        return ""

    def why_impossible(self, target: Target) -> str:
        cause = self._first_unreached(target)
        if cause is not target:
            return f"It lies behind {self.title(cause)}. {self._own_reason(cause)}"
        return self._own_reason(target)

    def _own_reason(self, target: Target) -> str:
        override = (
            "Unless the game overrides a setting, no" if self._explorer.space.depends_on_settings else "No"
        )
        if target.kind in ("state", "goal"):
            return f"{override} playthrough takes an arrow to it."
        if not target.conditions:
            return f"{override} playthrough comes to it before something else happens."
        transition = self._program.transitions.get(target.id)
        if transition and not transition.guard and self._program.states[target.state].kind == "decision":
            return f"{override} playthrough comes to it, since one of the other branches is always taken."
        needs = listed([f"{test.text} {str(truth).lower()}" for test, truth in target.conditions])
        values = self.values_in_the_way(target)
        return f"{override} playthrough comes to it with {needs}{f': {values} there' if values else ''}."

    def why_unknown(self, target: Target) -> str:
        cause, explorer = self._first_unreached(target), self._explorer
        own = [source for test, _ in cause.conditions for source in sources_in(test)]
        blamed = explorer.obstacles.get(cause.id, [])
        desugarer = explorer.prover.skeleton.desugarer
        ordered = [*(each for each in blamed if each in own), *(blamed or own)]
        names = dict.fromkeys(source_name(desugarer, self._chart, each) for each in ordered)
        if explorer.space.has_faults and not explorer.space.unexpanded:
            names = {"a fault": None, **names}
        obstacle = listed([*names][:_MAX_OBSTACLES]) or f"the timing in {subject(self._chart, cause.state)}"
        behind = "" if cause is target else f"It lies behind {self.title(cause)}. "
        return f"{behind}The search could not get past {obstacle}, nor prove that nothing can."
