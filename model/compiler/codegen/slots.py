"""The names by which generated code knows a chart's states and variables."""

from collections import Counter

from model.compiler.program import Program


class ChartNames:
    def __init__(self, program: Program) -> None:
        states = program.states
        counts = Counter(each.name for each in states.values())
        self.labels: dict[str | None, str] = {None: ""}
        """Each state's name if that is unambiguous, or else its id."""
        for key, state in states.items():
            self.labels[key] = state.name if counts[state.name] == 1 and state.name not in states else key
        wanted = {
            key: f"{each.name}@{self.labels[each.state]}" if each.state else each.name
            for key, each in program.variables.items()
        }
        repeats = Counter(wanted.values())
        self.slots = {key: name if repeats[name] == 1 else f"{name}@{key}" for key, name in wanted.items()}
        """Each variable's name, and for a state's own, the state's too."""

    def visits_slot(self, state: str) -> str:
        return f"visits:{self.labels[state]}"

    def drawn_slot(self, decision: str) -> str:
        return f"drawn:{self.labels[decision]}"

    def since_slot(self, state: str) -> str:
        return f"since:{self.labels[state]}"

    def seconds_slot(self, state: str) -> str:
        return f"entered:{self.labels[state]}"
