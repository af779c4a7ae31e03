"""What has no equivalent in a script stays in the game, where a command or a query stands for it."""

import re
from collections.abc import Iterator

from model import limits
from model.chart import Command, Query
from model.chart.ids import declared_id
from model.importers.renpy.blocks import STRING
from model.importers.story.code import Code, call
from model.importers.story.names import NameTable
from model.importers.story.passages import Origin, UnsupportedError
from model.wording import abridged, counted

_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*+")
_LEAVES = re.compile(r"\b(?:Jump|Call|renpy\.(?:jump|call))\(")
_LONGEST_NOTE = limits.TEXT_BYTES
_MOST_LISTED = 40


class GameCode:
    def __init__(self, names: NameTable) -> None:
        self._names = names
        self._declared: dict[tuple[str, str], Command | Query] = {}
        self._places: dict[str, Origin] = {}
        self.words: set[str] = set()
        """Every name that the game's own code mentions."""
        self._can_jump = False
        self.defaults: list[str] = []
        """Lines that start the game's variables, for those that it only ever assigned."""

    def mention(self, source: str) -> None:
        self.words.update(_WORD.findall(source.replace("store.", "")))
        self._can_jump |= bool(_LEAVES.search(source))

    def _name(self, source: str, origin: Origin, verb: str) -> str:
        if len(source) > _LONGEST_NOTE // 2:
            raise UnsupportedError("This is too long to keep in a note. Make it a command of your own.")
        self.mention(source)
        words = re.findall(r"[^\W_]+", source[:200].lower())[:6]
        # A name of one word could be the very thing that the game's code calls.
        stem = "_".join([verb, *words] if verb or len(words) < 2 else words).strip("_")[:50]
        name = self._names.unused(stem if "_" in stem else f"run_{stem}")
        self._places[name] = origin._replace(source=source)
        return name

    def command(self, source: str, origin: Origin) -> str:
        """A line of script that has the game carry out this statement."""
        if (source, "") not in self._declared:
            name = self._name(source, origin, "run" if source.startswith(("$", "python")) else "")
            ending = "return _return" if source.startswith("call") else "return"
            body = re.sub(rf"({STRING})|\n", lambda each: each[1] or "\n    ", source)
            note = f"label {name}:\n    {body}\n    {ending}"
            self._declared[source, ""] = Command(
                id=declared_id("commands", name), name=name, note=note[:_LONGEST_NOTE]
            )
        return f"{self._declared[source, ''].name}()"

    def query(self, source: str, python: str, kind: str, origin: Origin) -> Code:
        """`python` is what the game works out, for what is written as `source`."""
        if (source, kind) not in self._declared:
            name = self._name(source, origin, "is" if kind == "bool" else "get")
            note = f"init python:\n    def {name}():\n        return {python}"
            key = declared_id("queries", name)
            self._declared[source, kind] = Query(id=key, name=name, type=kind, note=note[:_LONGEST_NOTE])
        return call(self._declared[source, kind].name, kind)

    def declarations(self) -> list[Command | Query]:
        return list(self._declared.values())

    def note(self) -> str:
        """All that the game needs, if it fits in one note."""
        whole = "\n\n".join([*self.defaults, *(each.note for each in self._declared.values())])
        return f"# For the Ren'Py game:\n\n{whole}" if 0 < len(whole) < _LONGEST_NOTE - 100 else ""

    def notices(self) -> Iterator[str]:
        if not self._places:
            return
        pieces = counted(len(self._places), "piece")
        yield f"Commands and queries stand for {pieces} of Ren'Py code. Their notes have the game's lines."
        places = [
            f"{at.file}, line {at.line}: {name}() is {' '.join(at.source.split())[:80]}"
            for name, at in self._places.items()
        ]
        yield from abridged(places, _MOST_LISTED)
        if self._can_jump:
            yield "The game's own code goes to labels. Have it send the event of that name instead."
