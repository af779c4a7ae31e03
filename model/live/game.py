"""An attached game: what it has said of its characters, and what can be asked of it."""

from collections.abc import Collection, Iterable, Mapping

from model.chart import Value, Variable
from model.live import limits
from model.live.messages import CastUpdate, GameFault, LiveCharacter, Paused, Proof, Report, Resumed
from model.live.peer import Peer
from model.script.option_values import game_form
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Send, SetVariable
from model.simulation.runner import resolve_event


class LiveGame:
    """A request raises `InputError` if it is too long to send."""

    def __init__(self, peer: Peer, identity: Proof) -> None:
        self.peer = peer
        self.name = identity.game or "The game"
        self.characters: dict[int, LiveCharacter] = {}
        self.is_paused = False
        self.faults: dict[int, GameFault] = {}
        """By character, the latest."""
        self._breakpoints: dict[str, tuple[frozenset[str], int]] = {}

    @property
    def chart_keys(self) -> set[str]:
        return {each.chart for each in self.characters.values()}

    def take(self, report: Report) -> None:
        match report:
            case CastUpdate():
                self.characters |= {each.id: each for each in report.characters}
                for number in report.gone:
                    self.characters.pop(number, None)
                    self.faults.pop(number, None)
                if len(self.characters) > limits.CHARACTERS:
                    self.peer.drop(f"it has more characters than the limit of {limits.CHARACTERS:,}")
            case GameFault() if report.id in self.characters:
                self.faults[report.id] = report
            case Paused() | Resumed():
                self.is_paused = isinstance(report, Paused)

    def watch(self, character: int) -> None:
        """0 for nobody."""
        self.peer.send("watch", id=character)

    def give(self, character: int, playable: PlayableChart, input: Send | SetVariable) -> None:
        if isinstance(input, SetVariable):
            self.set_value(character, playable.program.variables[input.variable], input.value)
            return
        name, values = resolve_event(playable, input)
        event = playable.events_by_name.get(name)
        types = {each.name: each.type for each in event.fields} if event else {}
        fields = {key: game_form(value, types.get(key, "text")) for key, value in values.items()}
        self.peer.send("send", id=character, event=name, fields=fields)

    def set_value(self, whose: int | str, variable: Variable, value: Value | None) -> None:
        """`whose` is a character's number, or a chart's key for all of its. None removes an override."""
        owner = {"id": whose} if isinstance(whose, int) else {"chart": whose}
        given = {} if value is None else {"value": game_form(value, variable.type)}
        self.peer.send("set", **owner, variable=variable.id, **given)

    def set_breakpoints(self, by_chart: Mapping[str, Collection[str]], only: LiveCharacter | None) -> None:
        """Sends what has changed. With `only`, no other character stops."""
        wanted = {
            key: (frozenset(elements), only.id if only else 0)
            for key, elements in by_chart.items()
            if elements and (not only or only.chart == key)
        }
        sent, self._breakpoints = self._breakpoints, wanted
        for key in sorted(sent.keys() | wanted.keys()):
            if sent.get(key) != wanted.get(key):
                elements, character = wanted.get(key, (frozenset(), 0))
                whose = {"id": character} if character else {}
                self.peer.send("breakpoints", chart=key, elements=sorted(elements), **whose)

    def set_paused(self, paused: bool) -> None:
        self.peer.send("pause" if paused else "resume")

    def reload(self, charts: Iterable[str]) -> None:
        self.peer.send("reload", charts=sorted(charts))

    def ask_for_usage(self, chart: str, reset: bool = False) -> None:
        self.peer.send("usage", chart=chart, **({"reset": True} if reset else {}))
