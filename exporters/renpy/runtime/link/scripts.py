"""Takes a chart's exported script into the running game. Reloading the whole game would take seconds."""

from __future__ import annotations

import ast
import io
import os
import re
from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.chart import ExportedChart
from exporters.renpy.runtime.host import Host
from exporters.renpy.runtime.npc import SavedCharacter
from model.engine.link.reloading import replace_chart

if TYPE_CHECKING:
    from model.engine.link.records import Link

    renpy: Any
    VERSION: str

_EMBEDDED = re.compile(r"^init -998 python:\n    .*?('''\n[\s\S]*?\n''')\)$", re.MULTILINE)
_INTERFACE = ("SLUGS", "ALIASES", "WATCHED_SCENES")


def _read_script(filename: str) -> str:
    with io.open(os.path.join(renpy.config.basedir, filename), encoding="utf-8-sig") as file:
        return file.read()


def _load_script(filename: str, text: str) -> None:
    """Its labels take the place of those of the same names."""
    was_locked = renpy.config.locked
    try:
        renpy.load_string(text, filename)
    finally:
        renpy.config.locked = was_locked
        errors = renpy.parser.parse_errors[:]
        del renpy.parser.parse_errors[:]
    if errors:
        raise ValueError(errors[0].strip().split("\n")[0])


class ChartScript(object):
    """The file as it is now. The chart keeps its classes, since saves and the game's instances need them."""

    def __init__(self, chart: ExportedChart) -> None:
        self._chart, self._filename = chart, chart.tables_source.filename
        text = _read_script(self._filename)
        blocks = list(_EMBEDDED.finditer(text))
        if len(blocks) != 2 or VERSION not in text:
            raise ValueError(
                "%s is not from the game's version of Cuechart; restart the game" % self._filename
            )
        self._dialogue = re.sub(r"(?m)^default .*", "", text[: text.index("\ninit -998 ")])
        self._names = dict(vars(chart.store))
        newer = ExportedChart(chart.key, chart.store)
        for block in blocks:
            newer.define_tables(ast.literal_eval("u" + block.group(1)))
            newer.tables_source.filename = self._filename
            newer.tables_source.line = text.count("\n", 0, block.start(1))
            if block is blocks[0]:
                newer.tables_source.run(self._names)
        self._tables = newer.tables

    def give_to(self, link: Link, instances: list[SavedCharacter]) -> str:
        """Gives the problem, or raises it, if they cannot take it. Then nothing has changed."""
        store = vars(self._chart.store)
        tables, names = self._chart.tables, {name: store[name] for name in _INTERFACE}
        self._use(self._tables, self._names, instances)
        problem = "it failed"
        try:
            problem = replace_chart(link, self._tables)
        finally:
            if problem:
                self._use(tables, names, instances)
        if problem:
            return problem
        for npc, running in list(SavedCharacter._running.items()):
            if npc in instances:
                npc._change(lambda running: None)
            elif running.chart is self._chart:  # Rollback may bring it back.
                running.saved = None
        for name, method in vars(self._names["Npc"]).items():
            if not name.startswith("_") and not hasattr(store["Npc"], name):
                setattr(store["Npc"], name, method)
        self._load_dialogue()
        return ""

    def _use(self, tables: Any, names: dict[str, Any], instances: list[SavedCharacter]) -> None:
        store = self._chart.store
        self._chart._tables = tables
        vars(store).update((name, names[name]) for name in _INTERFACE)
        store.perform.__self__.ids_by_slug = {slug: id for id, slug in store.SLUGS.items()}
        for npc in instances:
            host: Any = npc._running[npc]._machine.host
            if host is not None:
                vars(host).update(vars(Host(self._chart, host._own)))

    def _load_dialogue(self) -> None:
        """Ren'Py refuses a line's id or a choice's translation that it has already, so those go first."""
        script, label = renpy.game.script, self._chart.store.perform.__self__.name
        lines = script.translator.default_translates
        for identifier in [key for key, node in lines.items() if node.filename == self._filename]:
            del lines[identifier]
        labels = {label + name for name in re.findall(r"(?m)^label (\.\w+):", self._dialogue)}
        for name, node in list(script.namemap.items()):
            is_own = isinstance(node, renpy.ast.Label) and node.filename == self._filename
            if is_own and name != label and name not in labels:
                del script.namemap[name]
        _load_script(self._filename, self._dialogue)
        for language in sorted(renpy.known_languages()):
            self._load_translation(language, script.translator.strings[language])
        script.translator.chain_translates()

    def _load_translation(self, language: str, strings: Any) -> None:
        filename = "%s/tl/%s/%s.cuechart.rpy" % (os.path.dirname(self._filename), language, self._chart.key)
        if os.path.isfile(os.path.join(renpy.config.basedir, filename)):
            for old in [old for old, place in strings.translation_loc.items() if place[0] == filename]:
                del strings.translations[old], strings.translation_loc[old]
            _load_script(filename, _read_script(filename) + "\npass\n")
