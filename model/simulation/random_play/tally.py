"""Adds plays up, and turns the sums into plots."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from model.chart import HISTORY_KINDS, Value, Variable
from model.chart.titles import one_line, rule_text
from model.script.option_values import marked
from model.simulation.random_play.histogram import Sample, bits_of, columns_of, summary_of
from model.simulation.random_play.plan import PlayPlan
from model.simulation.random_play.play import Conversation, PlayEnd, RandomPlay
from model.simulation.random_play.results import Bar, Measure, Plot, Results
from model.simulation.wording import rounded_text, states_text, transition_text, value_text
from model.wording import counted

_MAX_BARS_OF_VALUES = 100
_MEASURES: tuple[Measure, ...] = ("lines", "choices", "words")


class Tally:
    """Sets of plays are kept as the bits of a number."""

    def __init__(self, plan: PlayPlan) -> None:
        self._plan = plan
        self._playable = plan.playable
        self._program = plan.playable.program
        self._finals = [
            key
            for key, each in self._program.states.items()
            if each.kind == "final" and (not each.parent or self._ends_story(each.parent))
        ]
        """Those that end a play."""
        self.plays = 0
        self._met = defaultdict[str, int](int)
        self._times = Counter[str]()
        self._ends = defaultdict[PlayEnd, int](int)
        self._last_lines = defaultdict[PlayEnd, defaultdict[str, int]](lambda: defaultdict(int))
        self._faults = defaultdict[tuple[str, str], int](int)
        self._fault_texts: dict[tuple[str, str], str] = {}
        self._lengths: list[Sample] = []
        self._conversations: list[tuple[Conversation, int]] = []
        self._cut_short = 0
        self._variables = [each for each in self._program.variables.values() if not each.setting]
        self._values = defaultdict[str, list[tuple[Value, int]]](list)

    def _ends_story(self, parent: str) -> bool:
        return self._plan.profile.is_story and not self._program.states[parent].parent

    def add(self, play: RandomPlay) -> None:
        runner, bit = play.runner, 1 << play.number
        self.plays += 1
        for key in runner.times:
            self._met[key] |= bit
        self._times.update(runner.times)
        self._ends[play.end] |= bit
        if play.end.kind == "ending" and runner.lines:
            self._last_lines[play.end][runner.lines[-1]] |= bit
        for element, what, text in self._faults_of(play):
            self._faults[element, what] |= bit
            self._fault_texts.setdefault((element, what), text)
        self._lengths.append((play.length, play.number))
        self._conversations += [(each, play.number) for each in play.conversations]
        self._cut_short += play.is_talking
        rows = self._playable.tables.variables
        for each in self._variables:
            if (slot := rows[each.id].slot) in runner.values:
                self._values[each.id].append((runner.values[slot], play.number))

    def _faults_of(self, play: RandomPlay) -> Iterator[tuple[str, str, str]]:
        """The element, what tells it from the element's other faults, and its words."""
        if fault := play.runner.fault:
            yield fault.element, fault.expression, f"{fault.expression}: {fault.reason}"
        for rule in play.broken_rules:
            yield rule, "", f"A rule is broken: {rule_text(self._playable.chart.rules[rule])}"
        if play.end.kind == "endless":
            scene = self._program.phrases[play.runner.lines[-1]].owner
            yield scene, "", f"{states_text(self._playable, [scene])} talks on with no choice and no end"

    def results(self) -> Results:
        plots = [self._endings(), self._fault_plot(), *self._element_plots()]
        if self.plays:
            plots += [self._length_plot(), *self._conversation_plots()]
            plots += [self._variable_plot(each) for each in self._variables if self._values[each.id]]
        faulty = 0
        for bits in self._faults.values():
            faulty |= bits
        met = {key: bits.bit_count() for key, bits in self._met.items()}
        return Results(self.plays, tuple(plots), met, faulty.bit_count())

    def _endings(self) -> Plot:
        states, bars = self._program.states, list[Bar]()
        ends = dict.fromkeys((PlayEnd("ending", (key,)) for key in self._finals), 0) | self._ends
        for end, bits in sorted(ends.items(), key=lambda x: (x[0].kind != "ending", -x[1].bit_count())):
            bars.append(Bar(self._end_text(end), bits.bit_count(), bits, "".join(end.states[:1])))
            last_lines = self._last_lines[end]
            for key in _most_first(last_lines) if len(last_lines) > 1 else ():
                label = f"after {one_line(self._program.phrases[key].attributed)}"
                bars.append(Bar(label, last_lines[key].bit_count(), last_lines[key], key, is_part=True))
        passed = [
            self._element_bar(key, f"On the way: {states[key].path}")
            for key, each in self._playable.chart.states.items()
            if (each.goal or each.kind == "final") and key in states and key not in self._finals
        ]
        caption = "How each play ended" + (", and the goals and inner endings it met." if passed else ".")
        return Plot("endings", "Endings", caption, (*bars, *passed), self.plays, "outcomes")

    def _end_text(self, end: PlayEnd) -> str:
        names = one_line(states_text(self._playable, end.states))
        return {
            "ending": names or "Finished",
            "rest": f"Nothing more can happen, in {names}",
            "endless": "Talked without end",
            "fault": "Stopped by a fault",
            "length": f"Still going after {self._plan.length_text}",
        }[end.kind]

    def _fault_plot(self) -> Plot:
        bars = []
        for key, bits in sorted(self._faults.items(), key=lambda each: -each[1].bit_count()):
            bars.append(
                Bar(one_line(self._fault_texts[key]), bits.bit_count(), bits, key[0], self._place(key[0]))
            )
        caption = "Faults in scripts, and broken rules." if bars else "No play met a fault or broke a rule."
        return Plot("faults", "Faults", caption, tuple(bars), self.plays, "faults")

    def _place(self, element: str) -> str:
        if element in self._program.transitions:
            return f"in {one_line(transition_text(self._playable, element))}"
        line = self._playable.scene_lines.get(element)
        name = states_text(self._playable, [line.scene if line else element])
        return f"in {one_line(name)}" if name else ""

    def _element_plots(self) -> Iterator[Plot]:
        chart, program = self._playable.chart, self._program
        said = [each for each in program.phrases.values() if not each.is_reason]
        drawn = {key: x for key, x in chart.states.items() if key in program.states}
        states = {key: program.states[key] for key, x in drawn.items() if x.kind not in HISTORY_KINDS}
        arrows = [key for key, x in program.transitions.items() if not x.in_scene or x.targets]
        for key, title, verb, labels in (
            ("lines", "Lines", "heard", {x.id: x.attributed for x in said if not x.is_choice}),
            ("choices", "Choices", "taken", {x.id: x.words for x in said if x.is_choice}),
            ("arrows", "Arrows", "taken", {key: self._arrow_text(key) for key in arrows}),
            ("states", "States", "entered", {key: each.path for key, each in states.items()}),
        ):
            if labels:
                bars = tuple(self._element_bar(*each) for each in labels.items())
                met = sum(each.size > 0 for each in bars)
                caption = f"{met:,} of {len(bars):,} {verb}, by share of plays."
                yield Plot(key, title, caption, bars, self.plays, "elements")

    def _arrow_text(self, key: str) -> str:
        link = states_text(self._playable, [key.rpartition("/")[0]])
        return (f"{link}: " if link else "") + transition_text(self._playable, key)

    def _element_bar(self, key: str, label: str) -> Bar:
        bits = self._met.get(key, 0)
        plays, times = bits.bit_count(), self._times[key]
        note = f"{rounded_text(times / plays, 2)} times in each" if times > plays else ""
        return Bar(one_line(label), plays, bits, key, note, is_passed=True)

    def _length_plot(self) -> Plot:
        caption = f"{self._plan.profile.unit.capitalize()}s in a play. {summary_of(self._lengths)}"
        return Plot(
            "length", "Length of a play", caption, columns_of(self._lengths), self.plays, "length", True
        )

    def _conversation_plots(self) -> Iterator[Plot]:
        total = len(self._conversations)
        cut = f", {self._cut_short:,} cut short" if self._cut_short else ""
        for measure in _MEASURES:
            samples = [(getattr(each, measure), play) for each, play in self._conversations]
            if any(value for value, _ in samples):
                caption = f"{measure.capitalize()} in each of {counted(total, 'conversation')}{cut}."
                yield Plot(
                    f"conversation {measure}",
                    f"Conversation: {measure}",
                    f"{caption} {summary_of(samples)}",
                    columns_of(samples),
                    total,
                    "conversations",
                    is_histogram=True,
                    unit="conversation",
                    measure=measure,
                )

    def _variable_plot(self, variable: Variable) -> Plot:
        values = self._values[variable.id]
        owner = states_text(self._playable, [variable.state or ""])
        title = f"{owner}.{variable.name}" if owner else variable.name
        caption = "Its last value in each play." if owner else "Its value at the end of each play."
        if is_number := variable.type in ("int", "float"):
            samples = [(value, play) for value, play in values if not isinstance(value, str)]
            caption, bars = f"{caption} {summary_of(samples)}", columns_of(samples)
        else:
            bars = _value_bars((value_text(marked(value, variable.type)), play) for value, play in values)
        return Plot(variable.id, title, caption, bars, len(values), "variable", is_number)


def _most_first(plays: dict[str, int]) -> list[str]:
    return sorted(plays, key=lambda key: -plays[key].bit_count())


def _value_bars(values: Iterable[tuple[str, int]]) -> tuple[Bar, ...]:
    plays = defaultdict[str, list[int]](list)
    for text, play in values:
        plays[text].append(play)
    groups = sorted(plays.items(), key=lambda each: -len(each[1]))
    if rest := groups[_MAX_BARS_OF_VALUES:]:
        others = [play for _, each in rest for play in each]
        groups[_MAX_BARS_OF_VALUES:] = [(counted(len(rest), "other value"), others)]
    return tuple(Bar(one_line(text), len(each), bits_of(each)) for text, each in groups)
