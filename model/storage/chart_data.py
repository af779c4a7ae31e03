"""Plain data to a chart. Hand-written and imported data may use names for ids, or leave ids out."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from model import limits
from model.chart import TABLES, Bend, Box, Chart, Frozen
from model.chart.ids import derived_id
from model.chart.value_types import is_set
from model.errors import InputError
from model.script.syntax.statements import needs_id
from model.script.syntax.triggers import parse_trigger
from model.storage import format_1
from model.storage.state_names import StateNames
from model.storage.validation import explain, too_wide

Row = dict[str, Any]
_SCRIPTS = {"states": ("enter", "exit", "during", "start", "scene"), "transitions": ("actions",)}
_PLACES: dict[str, type[Frozen]] = {"boxes": Box, "bends": Bend}
_LISTS = ("fields", "options", "parameters", "leftovers")
_WORDS = ("id", "name", "parent", "source", "state", "trigger")
_KINDS = {name: kind for kind, name in TABLES.items()} | _PLACES


def chart_from_data(content: Row, file: Path | str | None = None, is_format_1: bool = False) -> Chart:
    """Takes what a chart file holds, less its `format`. The rows in `content` are completed in place."""
    try:
        tables = {name: _rows(content, name) for name in TABLES.values()}
        if fault := too_wide({k: v for k, v in content.items() if k not in _PLACES}):
            raise InputError(fault[1], place=fault[0])
        _require_few_parts(content, tables)
        states = StateNames(tables["states"])
        _resolve_references(content, tables, states)
        for row in tables["transitions"] if is_format_1 else ():
            row["trigger"] = format_1.upgrade_trigger(row.get("trigger", ""))
        for name, rows in tables.items():
            _derive_ids(name, rows)
        _derive_parameter_ids(tables)
        _complete_options(tables)
        _resolve_settings(tables)
        if is_format_1:
            _upgrade_scripts(tables)
        _complete_scripts(tables, lambda slot, text: needs_id(text))
        parts = {name: {row["id"]: row for row in rows} for name, rows in tables.items()}
        parts |= {name: content[name] for name in _PLACES if isinstance(content.get(name), dict)}
        chart = Chart.model_validate(content | {n: _validated(content, n, part) for n, part in parts.items()})
        _require_distinct_ids(tables)
    except ValidationError as error:
        raise explain(error, content, file) from error
    except InputError as refusal:
        raise refusal.about(file) from refusal
    return chart


def _validated(content: Row, name: str, part: Row) -> dict[str, Frozen]:
    """One at a time, to stop at the first fault."""
    validate, valid = _KINDS[name].model_validate, {}
    for key, row in part.items():
        if name in _PLACES and isinstance(row, dict) and (fault := too_wide(row)):
            raise InputError(fault[1], place=f"{name}, {key[:60]}")
        try:
            valid[key] = validate(row)
        except ValidationError as error:
            raise explain(error, content, None, name, key) from error
    return valid


def _require_few_parts(content: Row, tables: dict[str, list[Row]]) -> None:
    holders = [content, *(row for rows in tables.values() for row in rows)]
    lists = [content.get(name) for name in _PLACES] + [x[n] for n in _LISTS for x in holders if n in x]
    parts = sum(map(len, tables.values())) + sum(len(each) for each in lists if isinstance(each, list | dict))
    for row, slot in _scripts(tables):
        parts += len(row[slot]) + sum([each.count("\n") for each in row[slot] if type(each) is str])
        if parts > limits.CHART_PARTS:
            break
    if parts > limits.CHART_PARTS:
        raise InputError(f"has more elements, lines and positions than the limit of {limits.CHART_PARTS:,}")


def _scripts(tables: dict[str, list[Row]]) -> Iterator[tuple[Row, str]]:
    """The rows and fields that hold scripts. One that was written as a single text becomes a list."""
    for table, slots in _SCRIPTS.items():
        for row, slot in ((row, slot) for row in tables[table] for slot in slots if slot in row):
            if isinstance(row[slot], str):
                row[slot] = [row[slot]]
            if isinstance(row[slot], list):
                yield row, slot


def _rows(content: Row, table: str) -> list[Row]:
    rows = content.get(table, [])
    if not isinstance(rows, list):
        raise InputError("should be a list", place=table)
    if len(rows) > (most := limits.TRANSITIONS if table == "transitions" else limits.STATES):
        raise InputError(f"there are {len(rows):,}, past the limit of {most:,}", place=table)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, dict):
            raise InputError("should be an object", place=f"{table}, entry {number}")
        if fault := too_wide(row):
            raise InputError(fault[1], place=f"{table}, entry {number}, {fault[0]}".removesuffix(", "))
        for field in filter(row.__contains__, _WORDS):
            if row[field] is None:
                del row[field]
            elif not isinstance(row[field], str):
                raise InputError("should be text in quotes", place=f"{table}, entry {number}, {field}")
            elif len(row[field]) > limits.TEXT_BYTES:
                cause = f"is longer than the limit of {limits.TEXT_BYTES:,} characters"
                raise InputError(cause, place=f"{table}, entry {number}, {field}")
    return rows


def _resolve_references(content: Row, tables: dict[str, list[Row]], states: StateNames) -> None:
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


def _derive_parameter_ids(tables: dict[str, list[Row]]) -> None:
    for table, field in (("events", "fields"), ("queries", "parameters"), ("commands", "parameters")):
        for row in tables[table]:
            for each in row[field] if isinstance(row.get(field), list) else ():
                if isinstance(each, dict) and "id" not in each:
                    each["id"] = derived_id(row["id"], str(each.get("name")))


def _resolve_settings(tables: dict[str, list[Row]]) -> None:
    """A variant's values may be given by the settings' names."""
    ids = {row.get("name"): row["id"] for row in tables["variables"] if row.get("setting")}
    ids |= {row["id"]: row["id"] for row in tables["variables"]}
    for row in tables["variants"]:
        if isinstance(row.get("values"), dict):
            row["values"] = {ids.get(key, key): value for key, value in row["values"].items()}


def _complete_options(tables: dict[str, list[Row]]) -> None:
    """By hand, an option may be only its name, and a set may be a list of names."""
    for row in (each for each in tables["enums"] if isinstance(each.get("options"), list)):
        row["options"] = [{"name": each} if isinstance(each, str) else each for each in row["options"]]
        options = [each for each in row["options"] if isinstance(each, dict)]
        taken = {str(each.get("id")) for each in options}
        for each in (each for each in options if "id" not in each):
            each["id"] = _free_id(taken, (row["id"], str(each.get("name"))), 0)
    for row in (*tables["variables"], *tables["queries"]):
        names = row.get("default")
        if is_set(str(row.get("type"))) and isinstance(names, list):
            row["default"] = ", ".join(map(str, names))


def _upgrade_scripts(tables: dict[str, list[Row]]) -> None:
    """Ids are derived first, so that each line keeps the one that translations and saves know."""
    _complete_scripts(tables, lambda slot, text: slot in format_1.SCRIPT_SLOTS and format_1.was_spoken(text))
    names = (frozenset(row.get("name", "") for row in tables[name]) for name in ("speakers", "variables"))
    upgrade = format_1.ScriptUpgrade(*names)
    for row, slot in _scripts(tables):
        if slot in format_1.SCRIPT_SLOTS:
            upgrade.script(row[slot])
    for row in tables["conflicts"]:
        upgrade.conflict(row)


def _complete_scripts(tables: dict[str, list[Row]], is_identified: Callable[[str, str], bool]) -> None:
    """Makes each line an object, and gives an id to each that needs one."""
    taken = {
        str(line.get("id")) for row, slot in _scripts(tables) for line in row[slot] if type(line) is dict
    }
    for row, slot in _scripts(tables):
        row[slot] = lines = [line for entry in row[slot] for line in _script_lines(entry)]
        spoken = (x for x in lines if isinstance(x, dict) and is_identified(slot, str(x.get("text", ""))))
        for rank, line in enumerate(spoken):
            line["id"] = line.get("id") or _free_id(taken, (row["id"], slot), rank)


def _script_lines(entry: Any) -> list[Any]:
    if isinstance(entry, str):
        return [{"text": text} for text in entry.replace("\r\n", "\n").split("\n")]
    return [entry]


def _require_distinct_ids(tables: dict[str, list[Row]]) -> None:
    """For rows that have been validated."""
    ids = Counter(row["id"] for rows in tables.values() for row in rows)
    ids.update(line["id"] for row, slot in _scripts(tables) for line in row[slot] if line.get("id"))
    for repeated, count in ids.most_common(1):
        if count > 1:
            raise InputError(f'the id "{repeated}" is used {count} times; remove it from the copies')
