"""XML bytes to a small tree that remembers line numbers. Entities and outside files are refused."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler, LexicalHandler, feature_namespaces, property_lexical_handler
from xml.sax.xmlreader import AttributesNSImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from model import limits
from model.errors import InputError
from model.importers.scxml.comments import CommentPlacer
from model.storage.files import require_size

SCXML = "http://www.w3.org/2005/07/scxml"
QT = "http://www.qt.io/2015/02/scxml-ext"
STATE_TAGS = ("state", "parallel", "final", "history")
_PREFIXES = {None: "", SCXML: "", QT: "qt:"}
_COUNTED = dict.fromkeys(STATE_TAGS, ("states", limits.STATES))
_COUNTED |= {"transition": ("transitions", limits.TRANSITIONS), "data": ("data", limits.STATES)}
_DEPTH = limits.NESTING + limits.BLOCK_DEPTH + 4
_SOURCE_LENGTH = 4_000


@dataclass(slots=True, eq=False)
class XmlNode:
    tag: str
    """Bare for SCXML's own elements, `qt:name` for Qt Creator's and `other:name` for anyone else's."""
    attributes: dict[str, str]
    line: int
    children: list["XmlNode"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """The comments about it."""

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "").strip()

    def all(self, *tags: str) -> list["XmlNode"]:
        return [child for child in self.children if child.tag in tags]

    def walk(self) -> Iterator["XmlNode"]:
        """In document order, without what is only cargo, such as the machine inside an `invoke`."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            if node.tag not in ("invoke", "content", "data", "assign") and ":" not in node.tag:
                pending += reversed(node.children)

    def all_notes(self) -> list[str]:
        """Its own comments, and those inside it."""
        return [*self.notes, *(note for child in self.children for note in child.all_notes())]

    @property
    def opening(self) -> str:
        attributes = "".join(f' {name}="{value}"' for name, value in self.attributes.items())
        return f"<{self.tag.removeprefix('other:')}{attributes}>"[:_SOURCE_LENGTH]

    @property
    def source(self) -> str:
        """For a person to read, so nothing is escaped."""
        inside = self.text + "".join(child.source for child in self.children[:50])
        whole = (
            f"{self.opening}{inside}</{self.tag.removeprefix('other:')}>"
            if inside
            else f"{self.opening[:-1]}/>"
        )
        return whole if len(whole) <= limits.TEXT_BYTES // 4 else whole[: limits.TEXT_BYTES // 4] + "…"


def parse_markup(data: bytes) -> XmlNode:
    """The root element, which is an `scxml`."""
    if not data.strip():
        raise InputError("is empty, so it is not SCXML")
    require_within_limits(data)
    parser = DefusedExpatParser()
    parser.setFeature(feature_namespaces, True)
    parser.setContentHandler(builder := _Builder(parser))
    parser.setProperty(property_lexical_handler, builder)
    try:
        # All at once: fed in pieces, expat reads a long tag again for each piece.
        parser.feed(data)
        parser.close()
    except SAXParseException as error:
        place = f"line {error.getLineNumber()}, column {(error.getColumnNumber() or 0) + 1}"
        raise InputError(f"is not well-formed XML ({error.getMessage()})", place=place) from error
    except DefusedXmlException as error:
        cause = "defines XML entities or refers to another file, which is not safe to read"
        raise InputError(cause, place=f"line {parser.getLineNumber()}") from error
    except (LookupError, ValueError) as error:
        raise InputError(
            "declares an encoding that cannot be read; save it as UTF-8", place="line 1"
        ) from error
    root = builder.open[0].children[0]
    builder.comments.reach_tag(root.notes, 0, is_end=True)
    return root


def require_within_limits(data: bytes) -> None:
    """Measures a document without parsing it: expat hands over a tag only when it has all its attributes."""
    require_size(len(data), None)
    for what, count, most in (
        ("lines", data.count(b"\n"), limits.SCXML_LINES),
        ("attributes", data.count(b"="), limits.SCXML_ATTRIBUTES),
        ("elements", data.count(b"<") - data.count(b"</"), limits.SCXML_ELEMENTS),
    ):
        if count > most:
            raise InputError(f"has more {what} than the limit of {most:,}")


class _Builder(ContentHandler, LexicalHandler):
    def __init__(self, parser: DefusedExpatParser) -> None:
        super().__init__()
        self.parser, self.open = parser, [XmlNode("", {}, 0)]
        self.counts = Counter[str]()
        self.comments = CommentPlacer()

    def startElementNS(
        self, name: tuple[str | None, str], qname: str | None, attrs: AttributesNSImpl
    ) -> None:
        prefix = _PREFIXES.get(name[0], "other:")
        attributes = {local: value for (space, local), value in attrs.items() if space in (None, SCXML)}
        node = XmlNode(prefix + name[1], attributes, self.parser.getLineNumber() or 0)
        if cause := self._rejection_reason(node):
            raise InputError(cause, place=f"line {node.line}")
        self.open[-1].children.append(node)
        self.open.append(node)
        self.comments.reach_tag(node.notes, node.line, is_end=False)

    def _rejection_reason(self, node: XmlNode) -> str:
        if len(self.open) == 1 and node.tag != "scxml":
            return f"is not SCXML: it starts with {node.opening[:40]}, not <scxml> in the namespace {SCXML}"
        if len(self.open) > (limits.NESTING + 1 if node.tag in STATE_TAGS else _DEPTH):
            return f"is nested past the limit of {limits.NESTING} levels"
        if node.tag in _COUNTED:
            what, most = _COUNTED[node.tag]
            self.counts[what] += 1
            if self.counts[what] > most:
                return f"has more {what} than the limit of {most:,}"
        if node.attributes and max(map(len, node.attributes.values())) > limits.TEXT_BYTES:
            return f"an attribute is longer than the limit of {limits.TEXT_BYTES:,} characters"
        return ""

    def endElementNS(self, name: tuple[str | None, str], qname: str | None) -> None:
        self.comments.reach_tag(self.open.pop().notes, self.parser.getLineNumber() or 0, is_end=True)

    def comment(self, content: str) -> None:
        self.comments.add(content, self.parser.getLineNumber() or 0)

    def characters(self, content: str) -> None:
        self.open[-1].pieces.append(content)
