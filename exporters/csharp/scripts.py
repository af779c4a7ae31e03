"""A chart's own code in C#: a method for each script, and the methods that fill the engine's tables."""

from collections.abc import Iterator, Sequence

from exporters.csharp.api_names import ApiNames
from exporters.csharp.escape_analysis import SCRIPT_RESULT
from exporters.csharp.formatting import braced, paragraphs, wrapped
from exporters.csharp.hosting import QUICK_CHECKS
from exporters.csharp.live_data import structure_stamp
from exporters.csharp.names import OBJECT_MEMBERS, Identifiers, literal, pascal_case
from exporters.csharp.printer import VARIABLES, CSharpPrinter
from exporters.csharp.rewriting import nodes, with_answers_checked_once
from exporters.csharp.runtime import engine, version_constant
from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, CodeGenerator, Piece, Section
from model.compiler.codegen.printer import Printed
from model.compiler.codegen.tree import Term
from model.compiler.program import Program
from model.compiler.static_types import Elaborator, required

# A compiler needs much time and stack for one long method.
_STATEMENTS_TO_A_METHOD = 100


class _ScriptPrinter(CSharpPrinter):
    """Reaches variables by number, and the host through the chart's adapter."""

    def __init__(self, names: ApiNames) -> None:
        self.script_names = {**engine().names, TABLES.name: "Tables"}
        self.lent: set[int] = set()
        super().__init__(self.script_names, self.lent)
        self._api = names
        self.slots: dict[str, str] = {}
        """By each slot that a script names, its constant."""
        self._constants = Identifiers({*OBJECT_MEMBERS, "Slot"})

    def key(self, collection: Term, key: Term) -> str:
        if required(collection.type) != VARIABLES or not isinstance(key, tree.Constant):
            return super().key(collection, key)
        if (name := str(key.value)) not in self.slots:
            self.slots[name] = self._constants.claim(pascal_case(name))
        return f"Slot.{self.slots[name]}"

    def term(self, term: Term) -> Printed:
        match term:
            case tree.Apply(_, "truth", (tree.HostMember() as asked,)):
                return self.host_member(asked)
            case tree.Apply(kind, "convert", (checked,)) if kind.name in QUICK_CHECKS:
                return self._number_from_host(checked) or super().term(term)
        return self._number_from_host(term) or super().term(term)

    def host_member(self, term: tree.HostMember, *more: Term) -> Printed:
        given = self.listed((*(term.arguments or ()), *more))
        if term.arguments is None:
            return Printed(f"Game(m).Read{self._api.game_variables[term.name]}({given})")
        return Printed(f"Game(m).Ask{self._api.methods[term.name]}({given})")

    def _number_from_host(self, term: Term) -> Printed | None:
        """The adapter checks it."""
        match term:
            case tree.Invoke(
                _, tree.Name(_, "checked"), (m, tree.HostMember() as asked, tree.Constant(_, kind), site)
            ) if kind in QUICK_CHECKS:
                return self.host_member(asked, m, site)
        return None


def _lent_collections(function: tree.Function) -> Iterator[Term]:
    """The lists and maps that it makes for functions that only borrow them."""
    borrowers = engine().pooling.borrowers
    for node in nodes(function.body):
        match node:
            case tree.Invoke(_, tree.Name(_, name), arguments) if name in borrowers:
                yield from arguments
            case tree.Return(tree.NewList() as values) if SCRIPT_RESULT in borrowers:
                yield values


class ScriptsClass:
    def __init__(self, program: Program, names: ApiNames, joins_project: bool) -> None:
        generator, self._names, self._joins_project = CodeGenerator(program), names, joins_project
        self._tables, self.sections = generator.new_tables(), list(generator.sections())
        self.structure = structure_stamp(self._tables, self.sections) if joins_project else ""
        """Empty for a chart in no project, which cannot have the live link."""
        self._printer, self._elaborator = _ScriptPrinter(names), Elaborator()
        own = {names.scripts, "Adapt", "AddProjectEvents", "Game", "Load", "Slot", "Structure", "Tables"}
        self._members = Identifiers({*OBJECT_MEMBERS, *own, *engine().names.values()})
        self._loaders: list[str] = []

    def lines(self) -> list[str]:
        names, printer = self._names, self._printer
        methods = [method for each in self.sections for method in self._section(each)]
        tables = printer.term(self._elaborator.term(self._tables)).text
        base = wrapped("    : base(", [tables, *map(literal, printer.slots)], ")")
        calls = [f"{each}();" for each in [*self._loaders, *["AddProjectEvents"] * self._joins_project]]
        numbers = [f"public const int {name} = {n};" for n, name in enumerate(printer.slots.values())]
        members = paragraphs(
            [f"public const bool IsCurrent = RuntimeVersion.{version_constant()};"],
            [f"public {names.scripts}()", base, "{", "}"],
            [f"public override string Structure => {literal(self.structure)};"],
            braced("public override Tables Load()", [*calls, "return Tables;"]),
            [f"public override HostAdapter Adapt(object target) => new {names.adapter}(target, null);"],
            [f"private static {names.adapter} Game(Machine m) => ({names.adapter})m.Game;"],
            *methods,
            braced("private static class Slot", numbers),
        )
        return braced(f"internal sealed class {names.scripts} : ChartScripts", members)

    def _section(self, section: Section) -> Iterator[list[str]]:
        given = [with_answers_checked_once(x) if isinstance(x, tree.Function) else x for x in section.pieces]
        pieces: Sequence[Piece] = self._elaborator.pieces(given)
        functions = [each for each in pieces if isinstance(each, tree.Function)]
        for each in functions:
            self._printer.script_names[each.name] = self._members.claim(pascal_case(each.name))
        rows = [self._printer.instruction(each)[0] for each in pieces if not isinstance(each, tree.Function)]
        if all(each.startswith("AddSite(") for each in rows):
            rows = [f"{row} // {number}" for number, row in enumerate(rows)]
        for start in range(0, len(rows), _STATEMENTS_TO_A_METHOD):
            self._loaders.append(name := f"Load{len(self._loaders) + 1}")
            heading = f"// {section.title}\nprivate void {name}()"
            yield braced(heading, rows[start : start + _STATEMENTS_TO_A_METHOD])
        for each in functions:
            self._printer.lent.clear()
            self._printer.lent.update(map(id, _lent_collections(each)))
            # A delegate calls an instance's method more quickly than a static one.
            yield self._printer.function(each, "private")
