"""The names by which scripts and saves reach the runtime and each chart."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.chart import EmbeddedSource, ExportedChart, define_project
from exporters.renpy.runtime.items import Item
from exporters.renpy.runtime.npc import Results, Settings, Vars
from exporters.renpy.runtime.play_label import PlayLabel
from exporters.renpy.runtime.saved_world import SavedWorld
from exporters.renpy.runtime.staging import audio_file, face_arguments, has_audio, has_picture, position
from exporters.renpy.runtime.tasks import TaskHandle

if TYPE_CHECKING:
    renpy: Any
    VERSION: str


def open_store(name: str) -> Any:
    """A module in `store` with the runtime's classes. An emptied script may have made it already.

    Ren'Py scans a store made by `python in` several times for each line. It does not scan this one, so a
    line costs the same however many charts the game has.
    """
    module_name = str("store." + name)
    if not hasattr(renpy.store, name):
        sys.modules[module_name] = renpy.python.StoreModule(renpy.python.StoreDict())
        sys.modules[module_name].__name__ = module_name
        setattr(renpy.store, name, sys.modules[module_name])
    store = getattr(renpy.store, name)
    vars(store).update((key, value) for key, value in globals().items() if isinstance(value, type))
    return store


def define_chart(key: str, text: str) -> None:
    """Makes the store `cuechart_KEY`. The text defines `ALIASES`, `SLUGS` and `Npc`."""
    store = open_store("cuechart_" + key)
    namespace = vars(store)
    store.chart = chart = ExportedChart(key, store)
    EmbeddedSource(text).run(namespace)
    # A save names the chart's own classes, whichever file holds the runtime.
    for base in (Item, Results, Settings, Vars):
        namespace[base.__name__] = type(base.__name__, (base,), {"__module__": store.__name__})
    namespace["World"] = type(str("World"), (SavedWorld,), {"__module__": store.__name__})
    namespace["Task"] = type(str("Task"), (TaskHandle,), {"__module__": store.__name__})
    label = PlayLabel(chart)
    for name in ("perform", "performed", "offered", "pick", "is_due", "left_out", "shown", "speaker_name"):
        namespace[name] = getattr(label, name)
    for function in (
        has_picture,
        has_audio,
        audio_file,
        position,
        face_arguments,
        label.speaker,
        label.speaker_face,
    ):
        namespace[function.__name__] = function


def install_runtime(name: str) -> None:
    """Makes the store through which the charts' scripts reach this runtime."""
    store = open_store(name)
    if getattr(store, "VERSION", None) != VERSION:  # Two projects' runtimes may be in one game.
        store.VERSION, store.define_chart, store.define_project = VERSION, define_chart, define_project
