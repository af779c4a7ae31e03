"""Gives a table's chart the ids of its previous import, which saves and translations go by."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from model.chart import TABLES, Chart, Named, Script, ScriptLine, State, Transition, scripts_of
from model.chart.ids import derived_id
from model.importers.any_state import ANY_STATE
from model.importers.row_matching import content_of, match_rows, similarity
from model.script.syntax.statements import parse_speech
from model.wording import counted

_MAX_COMPARISONS = 2500
_Holder = TypeVar("_Holder", State, Transition)
Ids = dict[str, str]
"""From an id in the new chart to the one that it had before."""


def with_previous_ids(chart: Chart, previous: Chart) -> Chart:
    """What is new gets an id that depends on all of `previous`, so not that of a row deleted long ago."""
    ids = _match_states(chart, previous) | _match_declarations(chart, previous)
    ids |= _match_transitions(chart, previous, ids)
    ids |= _match_lines(chart, previous, ids)
    old_ids = {each.id for each in previous.elements()} | _lines(previous).keys()
    salt = derived_id(*sorted(old_ids))
    for element in chart.elements():
        # A state or a declaration that comes back under its name is the same one.
        if isinstance(element, Transition):
            ids.setdefault(element.id, derived_id(salt, element.id, *content_of(element)))
        else:
            ids.setdefault(element.id, derived_id(salt, element.id) if element.id in old_ids else element.id)
    for key, line in _lines(chart).items():
        ids.setdefault(key, derived_id(salt, key, line.text))
    return _with_ids(chart, ids)


def describe_turnover(chart: Chart, previous: Chart) -> list[str]:
    """A row that was rewritten past recognition shows as one that is new and one that is gone."""
    new, gone = (
        len(a.transitions.keys() - b.transitions.keys()) for a, b in ((chart, previous), (previous, chart))
    )
    kept = counted(len(chart.transitions) - new, "arrow")
    return [f"Since the last import: {kept} kept, {new} new, {gone} gone."] if new or gone else []


def _pair_unique(new: Mapping[str, Hashable], old: Mapping[str, Hashable], ids: Ids) -> Ids:
    """Adds the pairs of unpaired ids whose value nothing else on either side has."""
    counts, taken = (Counter(new.values()), Counter(old.values())), set(ids.values())
    owners = {value: key for key, value in old.items() if counts[0][value] == counts[1][value] == 1}
    found = {key: owners[value] for key, value in new.items() if value in owners and key not in ids}
    return ids | {key: owner for key, owner in found.items() if owner not in taken}


def _match_states(chart: Chart, previous: Chart) -> Ids:
    """By path, and then a renamed state by the rows that name it."""
    ids: Ids = {}
    descriptions: list[Callable[[Chart], Mapping[str, Hashable]]] = [_paths, _loose_paths, _roles]
    for describe in descriptions:
        ids = _pair_unique(describe(chart), describe(previous), ids)
    parents = [{key: state.parent for key, state in each.states.items()} for each in (chart, previous)]
    for key in reversed(list(chart.tree.descendants(None))):
        new, old = parents[0][key], parents[1].get(ids.get(key, ""))
        if new and old and new not in ids and old not in ids.values():
            ids[new] = old
    return ids


def _paths(chart: Chart) -> dict[str, tuple[str, ...]]:
    paths = {key: tuple(chart.tree.names(key)) for key in chart.states}
    return {key: path[1:] if path[0] == ANY_STATE else path for key, path in paths.items()}


def _loose_paths(chart: Chart) -> dict[str, tuple[str, ...]]:
    return {key: tuple(name.strip("`*").casefold() for name in path) for key, path in _paths(chart).items()}


def _roles(chart: Chart) -> dict[str, Hashable]:
    roles: dict[str, set[Hashable]] = defaultdict(set)
    for transition in chart.transitions.values():
        content = content_of(transition)._replace(source="", targets="")
        roles[transition.source].add(("from", content))
        for target in transition.targets:
            roles[target].add(("to", content))
    return {key: frozenset(role) for key, role in roles.items() if key in chart.states}


def _match_declarations(chart: Chart, previous: Chart) -> Ids:
    def names(of: Chart) -> dict[str, Hashable]:
        named = (x for x in of.elements() if isinstance(x, Named) and not isinstance(x, State))
        return {each.id: (type(each), each.name) for each in named}

    return _pair_unique(names(chart), names(previous), {})


def _match_transitions(chart: Chart, previous: Chart, states: Ids) -> Ids:
    def known(state: str) -> str:
        return states.get(state, f"new {state}")

    old, new = list(previous.transitions.values()), list(chart.transitions.values())
    moved = (each.but(source=known(each.source), targets=tuple(map(known, each.targets))) for each in new)
    pairs = match_rows([*map(content_of, old)], [*map(content_of, moved)])
    return {new[j].id: old[i].id for j, i in pairs.items()}


def _lines(chart: Chart) -> dict[str, ScriptLine]:
    scripts = (script for element in chart.elements() for script in scripts_of(element).values())
    return {line.id: line for script in scripts for line in script if line.id}


def _match_lines(chart: Chart, previous: Chart, holders: Ids) -> Ids:
    """The same text in the same script, then anywhere, and then reworded text in the same script."""
    scripts: list[tuple[Script, Script]] = []
    for element in chart.elements():
        if old := previous.find(holders.get(element.id, "")):
            before = scripts_of(old)
            scripts += [(_spoken(x), _spoken(before[slot])) for slot, x in scripts_of(element).items() if x]
    ids: Ids = {}
    for new_lines, old_lines in scripts:
        same = defaultdict(list)
        for line in reversed(old_lines):
            same[line.text.strip()].append(line.id)
        ids |= {line.id: found.pop() for line in new_lines if (found := same[line.text.strip()])}
    texts = [{key: line.text.strip() for key, line in _lines(each).items()} for each in (chart, previous)]
    ids = _pair_unique(texts[0], texts[1], ids)
    taken = set(ids.values())
    for new_lines, old_lines in scripts:
        pairs = [(x, y) for x in new_lines if x.id not in ids for y in old_lines if y.id not in taken]
        scores = [(similarity(_words(y), _words(x)), x.id, y.id) for x, y in pairs[:_MAX_COMPARISONS]]
        for score, new_id, old_id in sorted(scores, key=lambda each: -each[0]):
            is_only_line = len(new_lines) == len(old_lines) == 1
            if (score or is_only_line) and new_id not in ids and old_id not in taken:
                ids[new_id] = old_id
                taken.add(old_id)
    return ids


def _spoken(script: Script) -> Script:
    return tuple(line for line in script if line.id)


def _words(line: ScriptLine) -> str:
    return speech.words if (speech := parse_speech(line.text)) else line.text


def _with_ids(chart: Chart, ids: Ids) -> Chart:
    """For a chart as a table gives it, in which only states and transitions refer to ids."""

    def each_of(keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ids[key] for key in keys)

    def with_line_ids(holder: _Holder) -> _Holder:
        scripts = scripts_of(holder).items()
        return holder.but(**{slot: tuple(x.but(id=ids.get(x.id, "")) for x in s) for slot, s in scripts})

    chart = chart.put(
        *(
            with_line_ids(state).but(
                parent=state.parent and ids[state.parent], initial=each_of(state.initial)
            )
            for state in chart.states.values()
        ),
        *(
            with_line_ids(transition).but(source=ids[transition.source], targets=each_of(transition.targets))
            for transition in chart.transitions.values()
        ),
    )
    tables = {
        name: {ids[key]: element.but(id=ids[key]) for key, element in getattr(chart, name).items()}
        for name in TABLES.values()
    }
    return chart.but(initial=each_of(chart.initial), **tables)
