"""What has no equivalent in a script stays in the game, where a command or a query stands for it."""

import re
from collections.abc import Iterator, Sequence

from model import limits
from model.chart import Command, Parameter, Query
from model.chart.ids import declared_id, derived_id
from model.importers.renpy.blocks import STRING
from model.importers.story.code import Code, call
from model.importers.story.names import NameTable
from model.importers.story.passages import Origin, UnsupportedError
from model.wording import abridged, counted, listed

_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*+")
_LEAVES = re.compile(r"\b(?:Jump|Call|renpy\.(?:jump|call))\(")
_LONGEST_NOTE = limits.TEXT_BYTES
_MOST_LISTED = 40


class GameCode:
    def __init__(self, names: NameTable, keeps_result: bool) -> None:
        """`keeps_result` is whether the game holds `_return`, which a command must then leave as it is."""
        self._names, self._ending = names, "return _return" if keeps_result else "return"
        self._declared: dict[tuple[str, str], Command | Query] = {}
        self._places: dict[str, Origin] = {}
        self.words: set[str] = set()
        """Every name that the game's own code mentions."""
        self._can_jump = False
        self._too_long: list[str] = []
        self.plain_tags: dict[str, None] = {}
        """The text tags that became styles of the game's own."""
        self.fractions: dict[str, None] = {}
        """The numbers that are shown and may have a fraction."""
        self.defaults: list[str] = []
        """Lines that start the game's variables, for those that it only ever assigned."""

    def mention(self, source: str) -> None:
        self.words.update(_WORD.findall(source.replace("store.", "")))
        self._can_jump |= bool(_LEAVES.search(source))

    def _name(self, source: str, origin: Origin, verb: str, title: str = "") -> str:
        self.mention(source)
        words = re.findall(r"[^\W_]+", (title or source)[:200].lower())[:6]
        # A name of one word could be the very thing that the game's code calls.
        stem = "_".join([verb, *words] if verb or len(words) < 2 else words).strip("_")[:50]
        name = self._names.unused(stem if "_" in stem else f"run_{stem}")
        self._places[name] = origin._replace(source=source)
        return name

    def command(self, source: str, origin: Origin, title: str = "") -> str:
        """A line of script that has the game carry out this statement. It is named by `title`, if any."""
        if (source, "") not in self._declared:
            name = self._name(source, origin, "run" if source.startswith(("$", "python")) else "", title)
            body = re.sub(rf"({STRING})|\n", lambda each: each[1] or "\n    ", source)
            if len(body.encode()) > _LONGEST_NOTE // 2:
                body = f"# Too long for this note. Copy it from {origin.file}, line {origin.line}."
                self._too_long.append(name)
            note = f"label {name}:\n    {body}\n    {self._ending}"
            self._declared[source, ""] = Command(
                id=declared_id("commands", name), name=name, note=note[:_LONGEST_NOTE]
            )
        return f"{self._declared[source, ''].name}()"

    def other_label(self, label: Code) -> str:
        """A line of script that has the game call a label which the story does not list."""
        name = self._names.name("call_label", "own")
        key = declared_id("commands", name)
        note = f"label {name}(name):\n    call expression name\n    {self._ending}"
        parameter = Parameter(id=derived_id(key, "name"), name="name", type="text")
        self._declared["", "label"] = Command(id=key, name=name, parameters=(parameter,), note=note)
        return call(name, "", label).text

    def query(self, source: str, python: str, kind: str, origin: Origin) -> Code:
        """`python` is what the game works out, for what is written as `source`."""
        if len(python.encode()) > _LONGEST_NOTE // 2:
            raise UnsupportedError("This is too long to keep in a note. Make it a query of your own.")
        if (source, kind) not in self._declared:
            name = self._name(source, origin, "is" if kind == "bool" else "get")
            note = f"init python:\n    def {name}():\n        return {python}"
            key = declared_id("queries", name)
            self._declared[source, kind] = Query(id=key, name=name, type=kind, note=note[:_LONGEST_NOTE])
        return call(self._declared[source, kind].name, kind)

    def declarations(self) -> list[Command | Query]:
        return list(self._declared.values())

    def note(self, key: str, named_labels: Sequence[str]) -> str:
        """What the game needs in place of the story's labels; of its commands, only if they all fit."""
        play = f"    call npc_{key}_play\n    return"
        labels = [each for each in named_labels if self._can_jump and each != "start"]
        needs = [
            "# For the Ren'Py game, in place of the story's labels:",
            f"label start:\n{play}",
            *(f'label {each}:\n    $ npc_{key}.send("{each}")\n{play}' for each in labels),
            *self.defaults,
        ]
        whole = "\n\n".join([*needs, *(each.note for each in self._declared.values())])
        if len(whole.encode()) > _LONGEST_NOTE:
            return "\n\n".join([*needs, "# The rest is in the notes of the commands and queries."])
        return whole

    def notices(self) -> Iterator[str]:
        if self.plain_tags:
            tags = listed([f"{{{each}}}" for each in self.plain_tags], most=12)
            yield f"These text tags are kept as styles, which a Ren'Py export shows plainly: {tags}."
        if self.fractions:
            yield f"Where Python shows 2.0, these show 2: {listed(list(self.fractions), most=12)}."
        if not self._places:
            return
        pieces = counted(len(self._places), "piece")
        yield f"Commands and queries stand for {pieces} of Ren'Py code, which the chart's note has."
        places = [
            f"{at.file}, line {at.line}: {name}() is {' '.join(at.source.split())[:80]}"
            for name, at in self._places.items()
        ]
        yield from abridged(places, _MOST_LISTED)
        if self._can_jump:
            yield "The game's own code goes to labels. In the simulator, send the event of that name instead."
        if self._too_long:
            yield f"Too long for a note, so copy them from the script: {listed(self._too_long, most=12)}."
