"""Plain data to a chart. Hand-written and imported data may use names for ids, or leave ids out."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from model import limits
from model.chart import TABLES, Bend, Box, Chart, Frozen, scripts_of
from model.ids import derived_id
from model.refusal import Refusal
from model.script.lines import is_spoken
from model.script.triggers import parse_trigger
from model.storage.validation import explain, too_wide
from model.tree import split_path

Row = dict[str, Any]
_SCRIPTS = {"states": ("enter", "exit", "during", "start"), "transitions": ("actions",)}
_PLACES: dict[str, type[Frozen]] = {"boxes": Box, "bends": Bend}
_KINDS = {name: kind for kind, name in TABLES.items()} | _PLACES


def chart_from_data(content: Row, file: Path | str | None = None) -> Chart:
    """Takes what a chart file holds, less its `format`. The rows in `content` are completed in place."""
    try:
        tables = {name: _rows(content, name) for name in TABLES.values()}
        if fault := too_wide({k: v for k, v in content.items() if k not in _PLACES}):
            raise Refusal(fault[1], place=fault[0])
        _require_few_lines(tables)
        states = _StateNames(tables["states"])
        _resolve_references(content, tables, states)
        line_ids = _line_ids(tables)
        for name, rows in tables.items():
            _derive_ids(name, rows)
            for row in rows:
                _complete(name, row, line_ids)
        parts = {name: {row["id"]: row for row in rows} for name, rows in tables.items()}
        parts |= {name: content[name] for name in _PLACES if isinstance(content.get(name), dict)}
        chart = Chart.model_validate(content | {n: _validated(content, n, part) for n, part in parts.items()})
        _require_distinct_ids(chart, tables)
    except ValidationError as error:
        raise explain(error, content, file) from error
    except Refusal as refusal:
        raise refusal.about(file) from refusal
    return chart


def _validated(content: Row, name: str, part: Row) -> dict[str, Frozen]:
    """One at a time, to stop at the first fault."""
    validate, valid = _KINDS[name].model_validate, {}
    for key, row in part.items():
        if name in _PLACES and isinstance(row, dict) and (fault := too_wide(row)):
            raise Refusal(fault[1], place=f"{name}, {key[:60]}")
        try:
            valid[key] = validate(row)
        except ValidationError as error:
            raise explain(error, content, None, name, key) from error
    return valid


def _require_few_lines(tables: dict[str, list[Row]]) -> None:
    entries = (entry for script in _scripts(tables) for entry in script)
    lines = accumulate(entry.count("\n") + 1 if isinstance(entry, str) else 1 for entry in entries)
    if any(count > limits.SCRIPT_LINES for count in lines):
        raise Refusal(f"its scripts are past the limit of {limits.SCRIPT_LINES:,} lines")


def _scripts(tables: dict[str, list[Row]]) -> Iterator[list[Any]]:
    found = (row.get(slot) for table, slots in _SCRIPTS.items() for row in tables[table] for slot in slots)
    return (script if isinstance(script, list) else [script] for script in found if script)


def _rows(content: Row, table: str) -> list[Row]:
    rows = content.get(table, [])
    if not isinstance(rows, list):
        raise Refusal("should be a list", place=table)
    if len(rows) > (most := limits.TRANSITIONS if table == "transitions" else limits.STATES):
        raise Refusal(f"there are {len(rows):,}, past the limit of {most:,}", place=table)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict):
            raise Refusal("should be an object", place=f"{table}, entry {number}")
        if fault := too_wide(row):
            raise Refusal(fault[1], place=f"{table}, entry {number}, {fault[0]}".removesuffix(", "))
        for field in ("id", "name", "parent", "source", "state", "trigger"):
            if row.get(field) is None:
                row.pop(field, None)
            elif not isinstance(row[field], str):
                raise Refusal("should be text in quotes", place=f"{table}, entry {number}, {field}")
            elif len(row[field]) > limits.TEXT_BYTES:
                cause = f"is longer than the limit of {limits.TEXT_BYTES:,} characters"
                raise Refusal(cause, place=f"{table}, entry {number}, {field}")
    return rows


class _StateNames:
    """Gives every state an id and a parent id, then finds states by id, name or path."""

    def __init__(self, rows: list[Row]) -> None:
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
                raise Refusal(cause, place=f'state "{path[-1]}"')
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
            raise Refusal(f'its parent "{row["parent"]}" {cause}', place=f'state "{row.get("name")}"')
        return found[0]

    def _matches(self, reference: str) -> list[int]:
        if reference in self.by_id:
            return [self.by_id[reference]]
        wanted = tuple(split_path(reference))
        namesakes = self.by_name.get(wanted[-1], [])
        if len(namesakes) == 1:
            known = self.paths.get(namesakes[0], wanted)
            return namesakes if known[-len(wanted) :] == wanted else []
        return self.by_path.get(wanted) or self.by_ending.get(wanted, [])

    def resolve(self, reference: Any, within: str | None = None) -> Any:
        """An id; a child of `within` wins over its namesakes. What matches nothing stays, for the checks."""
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


def _resolve_references(content: Row, tables: dict[str, list[Row]], states: _StateNames) -> None:
    parents = {row["id"]: row.get("parent") for row in tables["states"]}
    for row in (content, *tables["states"]):
        if "initial" in row:
            row["initial"] = states.resolve_all(row["initial"], row.get("id"))
    for table, field in (("transitions", "source"), ("variables", "state"), ("stickies", "parent")):
        for row in tables[table]:
            if field in row:
                row[field] = states.resolve(row[field])
    for row in tables["transitions"]:
        if "targets" in row:
            row["targets"] = states.resolve_all(row["targets"], parents.get(row.get("source")))
    if isinstance(content.get("boxes"), dict):
        content["boxes"] = {states.resolve(key): box for key, box in content["boxes"].items()}


def _derive_ids(table: str, rows: list[Row]) -> None:
    if all("id" in row for row in rows):
        return
    ranks, taken = Counter[tuple[str, ...]](), {row.get("id") for row in rows}
    for row in rows:
        if table == "transitions":
            trigger = parse_trigger(row.get("trigger", ""))
            like = (row.get("source", ""), trigger.kind, *trigger.events, trigger.choice)
        else:
            like = (row.get("state", ""), row.get("name", ""))
        if "id" not in row:
            row["id"] = _free_id(taken, (table, *like), ranks[like])
        ranks[like] += 1


def _free_id(taken: set[Any], parts: tuple[str, ...], rank: int) -> str:
    """Something added by hand to a saved file must not take an id that was derived for another."""
    while (found := derived_id(*parts, str(rank))) in taken:
        rank += 1
    taken.add(found)
    return found


def _line_ids(tables: dict[str, list[Row]]) -> set[Any]:
    lines = (line for script in _scripts(tables) for line in script)
    return {str(line.get("id")) for line in lines if isinstance(line, dict)}


def _complete(table: str, row: Row, line_ids: set[Any]) -> None:
    for field in ("fields", "parameters"):
        for each in row[field] if isinstance(row.get(field), list) else ():
            if isinstance(each, dict) and "id" not in each:
                each["id"] = derived_id(row["id"], str(each.get("name")))
    for slot in _SCRIPTS.get(table, ()):
        script = [row[slot]] if isinstance(row.get(slot), str) else row.get(slot)
        if isinstance(script, list):
            row[slot] = lines = [line for entry in script for line in _script_lines(entry)]
            spoken = (x for x in lines if isinstance(x, dict) and is_spoken(str(x.get("text", ""))))
            for rank, line in enumerate(spoken):
                line["id"] = line.get("id") or _free_id(line_ids, (row["id"], slot), rank)


def _script_lines(entry: Any) -> list[Any]:
    if isinstance(entry, str):
        return [{"text": text} for text in entry.replace("\r\n", "\n").split("\n")]
    return [entry]


def _require_distinct_ids(chart: Chart, tables: dict[str, list[Row]]) -> None:
    ids = Counter(row["id"] for rows in tables.values() for row in rows)
    scripts = (script for element in chart.elements() for script in scripts_of(element).values())
    ids.update(line.id for script in scripts for line in script if line.id)
    for repeated, count in ids.most_common(1):
        if count > 1:
            raise Refusal(f'the id "{repeated}" is used {count} times; remove it from the copies')
