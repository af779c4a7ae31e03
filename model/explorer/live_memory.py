"""Liveness analysis of scenes' positions and of histories: which can still be read in a configuration."""

from model.engine.inspection import Configuration, Tables


class LiveMemory:
    def __init__(self, tables: Tables) -> None:
        states = tables.states
        self._histories = [row for row in states if "history" in row.kind]
        remembering = {row.ancestors[0] for row in self._histories if row.kind == "deep_history"}
        self.resumable = [row.scene for row in states if row.scene and remembering & {*row.ancestors}]
        """The scenes whose position matters even while they are not active."""
        self._read_from_inside = {
            target
            for row in tables.transitions
            for target in row.targets
            if row.kind == "default"
            or target.ancestors[0] in (states[row.source], *states[row.source].ancestors)
        }
        """The histories that can be read while their parent is active. Others are overwritten first."""
        self._known: dict[str, tuple[list[str], list[int]]] = {}

    def of(self, configuration: Configuration) -> tuple[list[str], list[int]]:
        """The slots of the scenes' positions, and the indexes of the histories."""
        if configuration.key not in self._known:
            scenes = dict.fromkeys([*configuration.scenes, *self.resumable])
            slots = [slot for x in scenes for slot in (x.beat_slot, x.resting_slot, x.calls_slot)]
            histories = [
                row.index
                for row in self._histories
                if row in self._read_from_inside or row.ancestors[0].index not in configuration.active
            ]
            self._known[configuration.key] = slots, histories
        return self._known[configuration.key]
