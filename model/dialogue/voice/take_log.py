"""`cuechart.takes.jsonl`: the words that each take in a folder was made for.

It is a set of facts, one to a line, so the right merge of two versions is their union.
"""

import json
import os
from collections import defaultdict
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from model.chart import Frozen
from model.dialogue.voice.lines import VoiceLine, comparable_words
from model.errors import InputError
from model.storage.files import read_bytes, require_size, write_atomically
from model.storage.folders import make_folder

TAKE_LOG = "cuechart.takes.jsonl"
_CONFLICT_MARKERS = (b"<<<<<<<", b"|||||||", b"=======", b">>>>>>>")


class TakeFact(Frozen):
    line: str
    kind: Literal["recorded", "requested"]
    """A request says that a recording script asked for these words."""
    take: str
    """The audio's digest. In a request: that of the take to be replaced, if there is one."""
    actor: str
    speaker_id: str
    words: str

    @staticmethod
    def about(line: VoiceLine, kind: Literal["recorded", "requested"], take: str) -> "TakeFact":
        return TakeFact(
            line=line.id, kind=kind, take=take, actor=line.actor, speaker_id=line.speaker_id, words=line.words
        )

    def fits(self, line: VoiceLine) -> bool:
        """A renamed speaker keeps its id, and one that was declared again keeps its name."""
        same_speaker = self.speaker_id == line.speaker_id or self.actor == line.actor
        return same_speaker and comparable_words(self.words) == comparable_words(line.words)


class TakeLog:
    def __init__(self, folder: Path) -> None:
        self._file = folder / TAKE_LOG
        self._saved = _read(self._file)
        self._by_line = defaultdict[str, list[TakeFact]](list)
        for fact in self._saved:
            self._by_line[fact.line].append(fact)

    def made_for(self, line: VoiceLine, take: str) -> list[TakeFact]:
        """A new take was made for the words that a script asked for, or else for the present ones."""
        facts = self._by_line[line.id]
        if known := [each for each in facts if each.kind == "recorded" and each.take == take]:
            return known
        requests = [each for each in facts if each.kind == "requested"]
        # A merge can leave two requests. Then the take must be listened to.
        source = next((each for each in requests if not each.fits(line)), None)
        fact = source.but(kind="recorded", take=take) if source else TakeFact.about(line, "recorded", take)
        self._replace_requests(fact)
        return [fact]

    def confirm(self, line: VoiceLine, take: str) -> None:
        """The take is right for the present words too."""
        self._by_line[line.id].append(TakeFact.about(line, "recorded", take))

    def withdraw(self, line: VoiceLine, take: str) -> None:
        """Takes `confirm` back."""
        fact = TakeFact.about(line, "recorded", take)
        self._by_line[line.id] = [each for each in self._by_line[line.id] if each != fact]

    def request(self, line: VoiceLine, take: str) -> None:
        self._replace_requests(TakeFact.about(line, "requested", take))

    def _replace_requests(self, fact: TakeFact) -> None:
        self._by_line[fact.line] = [*(x for x in self._by_line[fact.line] if x.kind != "requested"), fact]

    def save(self) -> None:
        """Writes only if a fact has come or gone."""
        facts = dict.fromkeys(fact for line in sorted(self._by_line) for fact in self._by_line[line])
        if facts.keys() == self._saved.keys():
            return
        if self._file.is_symlink():
            raise InputError("is a link to another file, so it was not written", self._file)
        rows = (json.dumps(each.model_dump(), ensure_ascii=False) + "\n" for each in facts)
        data = "".join(rows).encode("utf-8", "replace")
        require_size(len(data), self._file)
        make_folder(self._file.parent)
        write_atomically(self._file, data)
        self._saved = facts
        if not os.path.lexists(attributes := self._file.with_name(".gitattributes")):
            write_atomically(attributes, f"{TAKE_LOG} merge=union\n".encode())


def _read(file: Path) -> dict[TakeFact, None]:
    """A merge's conflict markers are passed over, which keeps both sides."""
    facts: dict[TakeFact, None] = {}
    data = read_bytes(file).removeprefix(b"\xef\xbb\xbf") if os.path.isfile(file) else b""
    for number, row in enumerate(data.splitlines(), 1):
        if row.strip() and not row.startswith(_CONFLICT_MARKERS):
            try:
                facts[TakeFact.model_validate_json(row)] = None
            except ValidationError as error:
                cause = "is damaged; restore the file from version control, or delete this line"
                raise InputError(cause, file, f"line {number}") from error
    return facts
