"""Imports a `.yarn` file, or a folder of them, as one story."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from model.importers.imported import Imported
from model.importers.registry import ImportJob
from model.importers.story.building import build_chart
from model.importers.story.dispatch import BY_NAME
from model.importers.story.passages import Passage, Story, UnsupportedError
from model.importers.yarn.context import Context
from model.importers.yarn.declarations import declare, settle_numbers
from model.importers.yarn.files import yarn_files
from model.importers.yarn.groups import write_group
from model.importers.yarn.nodes import NodeWriter
from model.importers.yarn.parser import parse_file
from model.importers.yarn.symbols import Symbols
from model.importers.yarn.syntax import Node, statements_in
from model.script.syntax.markup import COLOURS
from model.wording import listed

_POSITION = re.compile(r"(-?[0-9]{1,6}(?:\.[0-9]+)?)\s*,\s*(-?[0-9]{1,6}(?:\.[0-9]+)?)")
_SILENT = ("declare", "enum", "comment", "blank")


def import_file(job: ImportJob) -> Imported:
    story, nodes = Story(), list[Node]()
    for file in yarn_files(job, story.notices):
        story.notices += file.notices
        nodes += parse_file(file, story)
    _name_nodes(nodes, story)
    symbols = Symbols()
    symbols.read(nodes)
    for name in symbols.variables:
        symbols.names.name(name)
    context = Context(nodes, symbols)
    settle_numbers(nodes, context)
    for _ in range(2):  # The first time finds the commands' parameters, and whose visits are counted.
        context.restart()
        story.passages = list(_passages(nodes, context))
    story.declarations = list(declare(context))
    story.refusals += symbols.refusals
    story.start = _beginning(nodes)
    story.notices += _notices(nodes, context, story.start)
    return build_chart(story, job)


def _name_nodes(nodes: Sequence[Node], story: Story) -> None:
    """A node of a group is named as Yarn names it if it has a subtitle, and otherwise by its place."""
    is_group: dict[str, bool] = {}
    places, taken = Counter[str](), set[str]()
    for node in nodes:
        title, subtitle = node.title[:200], node.headers.get("subtitle", "")[:200]
        if not title or title == BY_NAME or (title in is_group and not (is_group[title] and node.conditions)):
            story.refusals.append(("This node needs a title of its own.", node.origin))
            title = f"{title or 'Untitled'} at {node.origin.file[-200:]} {node.origin.line}"
        node.headers["title"] = title
        is_group.setdefault(title, bool(node.conditions))
        places[title] += 1
        node.name = f"{title}.{subtitle or places[title]}" if node.conditions else title
        while node.name in taken:
            node.name += "_"
        taken.add(node.name)


def _beginning(nodes: Sequence[Node]) -> str:
    """Start; or else the first node that does something, and to which nothing goes."""
    targets = {x.name for node in nodes for x in statements_in(node.body) if x.kind in ("jump", "detour")}

    def rank(node: Node) -> tuple[bool, ...]:
        is_silent = all(each.kind in _SILENT for each in node.body)
        is_reached = node.title in targets and len({each.origin.file for each in (nodes[0], nodes[-1])}) > 1
        return node.title != "Start", node.title.lower() != "start", is_silent, is_reached

    return min(nodes, key=rank).title if nodes else ""


def _passages(nodes: Sequence[Node], context: Context) -> Iterator[Passage]:
    for node in nodes:
        group = context.titles[node.title]
        if node.conditions and node is group[0]:
            yield _group(group, context)
        passage = _begin(node.name, node, context)
        if node.conditions:
            passage.has_event, passage.inside = False, node.title
        context.values.node = node
        NodeWriter(context, node, passage).block(node.body, 0)
        passage.note = _note(node, passage)
        yield passage
    if context.jumps_by_name:
        passage = Passage(BY_NAME, nodes[0].origin, has_event=False)
        context.write_by_name(passage, list(context.titles), "leave", passage.origin, 0)
        yield passage


def _begin(name: str, node: Node, context: Context) -> Passage:
    passage = Passage(name, node.origin, colour=COLOURS.get(node.headers.get("color", ""), ""))
    if position := _POSITION.fullmatch(node.headers.get("position", "")):
        passage.position = (float(position[1]), float(position[2]))
    if counter := context.visits.counters.get(name):
        passage.say(f"{counter.name} += 1", node.origin)
    if mark := context.visits.marks.get(name):
        passage.variables.append(mark)
    return passage


def _group(nodes: Sequence[Node], context: Context) -> Passage:
    passage = _begin(nodes[0].title, nodes[0], context)
    context.values.node = Node(nodes[0].origin, name=passage.name)
    try:
        write_group(passage, [context.member(each, passage) for each in nodes], 0, context.variable)
    except UnsupportedError as error:
        passage.refuse(f"In a when of this group: {error}", passage.origin)
    return passage


def _note(node: Node, passage: Passage) -> str:
    """Its comments, and the headers that have no other place."""
    placed = ("title", "subtitle", "position" if passage.position else "", "color" if passage.colour else "")
    headers = (f"{key}: {value}" for key, value in node.headers.items() if value and key not in placed)
    return "\n".join([*node.comments, *headers])


def _notices(nodes: Sequence[Node], context: Context, start: str) -> Iterator[str]:
    symbols, statements = context.symbols, [each for node in nodes for each in statements_in(node.body)]
    if start != "Start":
        yield f"No node is called Start, so the story starts at {start}."
    if any(each.kind == "items" for each in statements) or any(each.conditions for each in nodes):
        yield "Of a group's members that are equally good, the first is taken, where Yarn may draw one."
    if any(each.kind == "option" and each.condition.test for each in statements):
        yield 'An option whose condition fails is hidden. To show it, add locked "and a reason".'
    if (
        any(each.kind in ("jump", "detour") and each.value for each in statements)
        and "next_node" in context.own_variables
    ):
        yield "Nodes that are worked out are listed by name. For any other, the game gets unknown_node."
    untyped = [f"${name}" for name, each in symbols.variables.items() if not each.type]
    asked = {each.name for each in context.values.queries.declarations()}
    untyped += [
        f"{name}()" for (name, n), x in symbols.functions.items() if name in asked and not (n or x.type)
    ]
    if untyped:
        yield f"Nothing tells their type, so these are texts: {listed(untyped, most=12)}."
    if missing := list(context.visits.missing):
        yield f"The story has no such nodes, so they are never visited: {listed(missing, most=12)}."
    yield from context.commands.notices()
    yield from context.values.queries.notices()
    yield from symbols.names.notices()
