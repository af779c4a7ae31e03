"""SCXML's executable content as lines of script."""

import ast
import re
from collections.abc import Iterable
from decimal import Decimal

from model import limits
from model.chart import Leftover, ValueType
from model.compiler.codegen.printer import indented
from model.importers.scxml.cancels import CancelledSends, cancelled_id
from model.importers.scxml.comments import comment_lines
from model.importers.scxml.data import DataModel
from model.importers.scxml.ecmascript import BARE_DATA, NoEquivalent, call
from model.importers.scxml.expressions import TypedExpression, identifier
from model.importers.scxml.markup import XmlNode
from model.importers.scxml.unset_data import NO_VALUE, ZERO_TEXTS
from model.script.syntax.quoting import quote, quote_text

_PROCESSORS = ("", "scxml", "http://www.w3.org/TR/scxml/#SCXMLEventProcessor")
_MILLISECONDS = {"ms": 1, "s": 1000}
_REASONS = {
    "script": "A script has no equivalent.",
    "invoke": "Invoking another machine or service has no equivalent.",
    "foreach": "A loop over an array has no equivalent.",
    "donedata": "Data on a done event has no equivalent.",
}
_OVERTAKEN = (
    "This send waits until all raised events are handled, and the raise that it became does not. "
    "If the order matters, add after 1 to that raise."
)


def leftover(node: XmlNode, reason: str = "", source: str = "") -> Leftover:
    reason = (
        reason
        or _REASONS.get(node.tag)
        or f"<{node.tag.removeprefix('other:')[:60]}> has no equivalent here."
    )
    return Leftover(reason=reason, source=source or node.source, line=node.line)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _event_name(event: str) -> str:
    return event if re.fullmatch(r"[\w.]+", event) else quote(event)


class ExecutableContent:
    """Translates one element's scripts. What it cannot translate collects in `leftovers`."""

    def __init__(
        self,
        data: DataModel,
        events: dict[str, dict[str, ValueType]],
        overtaken: set[XmlNode],
        cancelled: CancelledSends,
    ) -> None:
        """`events` collects the events that are raised, with their fields."""
        self.data, self.translator, self.events = data, data.translator, events
        self._overtaken, self._cancelled = overtaken, cancelled
        self.leftovers: list[Leftover] = []

    def condition(self, node: XmlNode) -> str:
        """One that cannot be translated stays as it was written, for the designer to rework."""
        try:
            return self.translator.test(self.data.parse(node.get("cond"))).text
        except NoEquivalent as reason:
            self.leftovers.append(leftover(node, str(reason), node.opening))
            return _one_line(node.get("cond"))[: limits.EXPRESSION_LENGTH] or "false"

    def script(self, nodes: Iterable[XmlNode]) -> list[str]:
        lines: list[str] = []
        for node in nodes:
            lines += comment_lines(node.notes if node.tag == "if" else node.all_notes())
            try:
                lines += self._action(node)
            except NoEquivalent as reason:
                self.leftovers.append(leftover(node, str(reason)))
                lines.append(f"# {_one_line(node.source)[:200]}")
        return lines

    def _action(self, node: XmlNode) -> list[str]:
        match node.tag:
            case "raise":
                return [self._raise(node.get("event"), {})]
            case "send":
                return [self._send(node)]
            case "cancel" if key := cancelled_id(node):
                return [f"cancel {_event_name(each)}" for each in self._cancelled.events_with_id(key)]
            case "cancel":
                raise NoEquivalent("Cancelling by an id that is worked out has no equivalent.")
            case "assign" if node.get("expr") in NO_VALUE and node.get("location") in self.data.variables:
                name, kind = self.data.variables[node.get("location")]
                return [f"{name} = {ZERO_TEXTS[kind]}"]
            case "assign":
                return [self.assignment(node.get("location"), self.data.value_of(node))]
            case "log":
                return [self._log(node)]
            case "if":
                return self._branches(node)
        if node.tag.startswith("qt:"):
            return []
        raise NoEquivalent("")

    def assignment(self, location: str, value: ast.expr | None) -> str:
        if location not in self.data.variables or value is None:
            raise NoEquivalent(
                f"{location[:60]} is not plain data here." if value else "This assigns no value."
            )
        name, kind = self.data.variables[location]
        return f"{name} = {self.translator.as_type(value, kind).text}"

    def _log(self, node: XmlNode) -> str:
        values = [quote_text(node.get("label")[:150])] if node.get("label") else []
        if source := node.get("expr"):
            try:
                text = self.translator.value(self.data.parse(source)).text
            except NoEquivalent:
                text = ""
            plain = text and not re.search(r"\b(chance|random)\(|\bevent\.", text)
            values.append(text if plain else quote_text(source[:500]))
        return "log " + (", ".join(values) or '""')

    def _branches(self, node: XmlNode) -> list[str]:
        branches: list[tuple[XmlNode, list[XmlNode]]] = [(node, [])]
        for child in node.children:
            if child.tag in ("elseif", "else"):
                branches.append((child, []))
            else:
                branches[-1][1].append(child)
        lines: list[str] = []
        word, margin = "if", ""
        for head, nodes in branches:
            test = None if head.tag == "else" else self.condition(head)
            body = comment_lines([] if head is node else head.notes) + self.script(nodes)
            acts = any(not line.lstrip().startswith("#") for line in body)
            if test is None:
                lines += [
                    margin + x for x in (["else:", *indented(body)] if word == "elif" and acts else body)
                ]
                break
            if acts:
                lines += [margin + x for x in (f"{word} {test}:", *indented(body))]
                word = "elif"
            else:
                # A script has no empty branch, so the later ones go under this one's opposite.
                lines += [margin + x for x in (*body, f"{word} not ({test}):")]
                word, margin = "if", margin + "    "
                if len(margin) > 4 * limits.BLOCK_DEPTH:
                    raise NoEquivalent("This has too many empty branches.")
        return _without_empty_headers(lines)

    def _send(self, node: XmlNode) -> str:
        if node.get("target") not in ("", "#_internal") or node.get("type") not in _PROCESSORS:
            raise NoEquivalent("Sending to anything but the chart itself has no equivalent.")
        for attribute in ("targetexpr", "typeexpr", "idlocation"):
            if node.get(attribute):
                raise NoEquivalent(f"The {attribute} of a send has no equivalent.")
        event = node.get("event")
        if node.get("eventexpr"):
            named = self.data.parse(node.get("eventexpr"))
            if not isinstance(named, ast.Constant):
                raise NoEquivalent("An event whose name is worked out has no equivalent.")
            event = str(named.value)
        given = {name: self.data.parse(name) for name in node.get("namelist").split()}
        given |= {
            x.get("name"): self.data.parse(x.get("expr") or x.get("location")) for x in node.all("param")
        }
        for value in filter(None, map(self.data.value_of, node.all("content"))):
            given[BARE_DATA] = value
        delay, line = self.delay(node), self._raise(self._cancelled.name_for(node, event), given)
        if node in self._overtaken:
            self.leftovers.append(leftover(node, _OVERTAKEN))
        return f"{line} after {delay}" if delay else line

    def _raise(self, event: str, given: dict[str, ast.expr]) -> str:
        if not event or len(event.split()) > 1 or len(event) > 1000:
            raise NoEquivalent("This does not name one event.")
        types = {name: self.data.field_type(name) for name in given}
        values = (self.translator.as_type(given[name], types[name]) for name in given)
        fields = ", ".join(f"{identifier(name)}={x.text}" for name, x in zip(given, values, strict=True))
        if len(fields) > limits.EXPRESSION_LENGTH:
            raise NoEquivalent("This is too long once translated.")
        self.events.setdefault(event, {}).update({identifier(name): kind for name, kind in types.items()})
        name = _event_name(event)
        return f"raise {name}({fields})" if fields else f"raise {name}"

    def delay(self, send: XmlNode) -> str:
        """In ticks of a millisecond; empty for none."""
        written = send.get("delay")
        match self.data.parse(send.get("delayexpr")) if send.get("delayexpr") else None:
            case None:
                pass
            case ast.Constant(value=str(constant)):
                written = constant
            case ast.BinOp(left=count, op=ast.Add(), right=ast.Constant(value="ms" | "s" as unit)):
                scaled = count if unit == "ms" else ast.BinOp(count, ast.Mult(), ast.Constant(1000))
                ticks = self.translator.number(scaled)
                whole = ticks.node if ticks.type == "int" else call("round", ticks.node)
                return TypedExpression(call("max", ast.Constant(1), whole), "int").text
            case _:
                raise NoEquivalent("A delay can only be worked out as a number plus 'ms' or 's'.")
        match = re.fullmatch(r"(\d{1,12}(?:\.\d{1,12})?|\.\d{1,12})\s*(ms|s)", written.lower())
        if not match and written not in ("", "0"):
            raise NoEquivalent("A delay is a number followed by ms or s.")
        time = Decimal(match[1]) * _MILLISECONDS[match[2]] if match else 0
        return str(max(1, round(time))) if time else ""


def _without_empty_headers(lines: list[str]) -> list[str]:
    """Drops the last headers, if nothing but comments came after them."""
    comments: list[str] = []
    while lines and (lines[-1].lstrip().startswith("#") or lines[-1].endswith(":")):
        line = lines.pop().lstrip()
        comments += [line] if line.startswith("#") else []
    return lines + comments[::-1]
