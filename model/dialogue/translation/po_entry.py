"""One translation, as a PO file holds it."""

from typing import NamedTuple

from model.dialogue.translation.added_names import NameIds


class PoEntry(NamedTuple):
    id: str
    original: str
    """The chart's words when the file was last updated."""
    text: str = ""
    keys: tuple[str, ...] = ()
    """`Original.keys` at that time."""
    names: NameIds = ()
    """Those that its forms used at that time."""
    fuzzy: bool = False
    was: str = ""
    """While it is fuzzy, the words that were translated."""
    was_id: str = ""
    """The id of the line that had those words."""
    hints: tuple[str, ...] = ()
    """For the translator, each on one line. They are written afresh each time, and not read."""
    comments: tuple[str, ...] = ()
    """The translators' and their tools' own, as whole lines."""
    flags: tuple[str, ...] = ()
    """All but `fuzzy`."""
    obsolete: bool = False

    @property
    def unconfirmed(self) -> bool:
        """Whether the text may be another line's: `msgmerge` and PO editors mark their guesses fuzzy."""
        return self.fuzzy and self.was_id != self.id
