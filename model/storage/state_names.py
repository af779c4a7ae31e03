"""How a chart file refers to its states: by id, or in a hand-written one by name or path."""

from collections import Counter
from typing import Any

from model import limits
from model.chart.ids import derived_id
from model.chart.tree import split_path
from model.errors import InputError


class StateNames:
    """Gives every state an id and a parent id, then finds states by id, name or path."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self.rows = rows
        self.by_id = {row["id"]: index for index, row in enumerate(rows) if "id" in row}
        self.by_name: dict[str, list[int]] = {}
        self.paths: dict[int, tuple[str, ...]] = {}
        self.by_path: dict[tuple[str, ...], list[int]] = {}
        self.by_ending: dict[tuple[str, ...], list[int]] = {}
        self.parents: dict[int, int] = {}
        self.meanings: dict[str, dict[str | None, list[int]]] = {}
        for index, row in enumerate(rows):
            self.by_name.setdefault(row.get("name", ""), []).append(index)
        for index in range(len(rows)):
            self._path(index, 0)
        repeats = Counter[tuple[str, ...]]()
        for index, row in enumerate(rows):
            if "id" not in row:
                path = self.paths[index]
                parts = path[-1:] if len(self.by_name[path[-1]]) == 1 else (*path, str(repeats[path]))
                repeats[path] += 1
                row["id"] = derived_id("states", *parts)
                while row["id"] in self.by_id:
                    row["id"] = derived_id(row["id"])
        for index, parent in self.parents.items():
            rows[index]["parent"] = rows[parent]["id"]

    def _path(self, index: int, depth: int) -> tuple[str, ...]:
        if index not in self.paths:
            row = self.rows[index]
            path: tuple[str, ...] = (row.get("name", ""),)
            if "parent" in row and depth <= limits.NESTING:
                parent = self._parent(index)
                self.parents[index] = parent
                path = self._path(parent, depth + 1) + path
            if max(len(path), depth) > limits.NESTING:
                cause = f"is inside itself, or nested past the limit of {limits.NESTING} levels"
                raise InputError(cause, place=f'state "{path[-1]}"')
            self.paths[index] = path
            self.by_path.setdefault(path, []).append(index)
            for start in range(len(path)) if len(self.by_name[path[-1]]) > 1 else ():
                self.by_ending.setdefault(path[start:], []).append(index)
        return self.paths[index]

    def _parent(self, index: int) -> int:
        row = self.rows[index]
        found = [each for each in self._matches(row["parent"]) if each != index]
        if len(found) != 1:
            cause = "could mean several states; write Parent/Child" if found else "is not a state"
            raise InputError(f'its parent "{row["parent"]}" {cause}', place=f'state "{row.get("name")}"')
        return found[0]

    def _matches(self, reference: str) -> list[int]:
        if reference in self.by_id:
            return [self.by_id[reference]]
        wanted = tuple(split_path(reference))
        same_named = self.by_name.get(wanted[-1], [])
        if len(same_named) == 1:
            known = self.paths.get(same_named[0], wanted)
            return same_named if known[-len(wanted) :] == wanted else []
        return self.by_path.get(wanted) or self.by_ending.get(wanted, [])

    def resolve(self, reference: Any, within: str | None = None) -> Any:
        """An id; a child of `within` wins over others of its name. An unknown name is left for the checks."""
        if not isinstance(reference, str) or len(reference) > limits.TEXT_BYTES:
            return reference
        if reference in self.by_id:
            return reference
        if reference not in self.meanings:
            self.meanings[reference] = {}
            for each in self._matches(reference):
                self.meanings[reference].setdefault(self.rows[each].get("parent"), []).append(each)
        by_parent = self.meanings[reference]
        found = next(iter(by_parent.values())) if len(by_parent) == 1 else by_parent.get(within, [])
        return self.rows[found[0]]["id"] if len(found) == 1 else reference

    def resolve_all(self, references: Any, within: str | None) -> Any:
        listed = [references] if isinstance(references, str) else references
        return [self.resolve(each, within) for each in listed] if isinstance(listed, list | tuple) else listed
