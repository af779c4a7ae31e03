"""Prints the engine's records as classes, with what the pool needs of those that it holds."""

from collections.abc import Iterator

from exporters.csharp.escape_analysis import Pooling
from exporters.csharp.formatting import braced, summary, wrapped
from exporters.csharp.printer import CSharpPrinter, field_name, parameter_name, type_name
from model.compiler.codegen import tree
from model.compiler.static_types import DYNAMIC, SCALARS


def record_class(record: tree.Record, printer: CSharpPrinter, pooling: Pooling) -> list[str]:
    name, is_pooled = record.name, record.name in pooling.records
    members = [
        line
        for each in record.fields
        for line in [
            *summary(each.description),
            f"public {type_name(each.type)} {field_name(name, each.name)};",
        ]
    ]
    parameters = [_parameter(each, printer) for each in record.fields]
    members += ["", *braced(wrapped(f"public {name}(", parameters, ")"), [*_filling(record, "", printer)])]
    marking = [
        f"pool.Mark({field_name(name, each.name)});"
        for each in record.fields
        if (name, each.name) in pooling.traced
    ]
    if is_pooled:
        objects = (x for x in record.fields if x.type.name not in (*SCALARS, *DYNAMIC))
        clearing = [f"{field_name(name, each.name)} = null;" for each in objects]
        members += ["", *braced("public override void Clear()", clearing)]
    if marking or name == "Machine":
        members += ["", *braced(f"public {'override ' * is_pooled}void MarkParts(Pool pool)", marking)]
    heading = f"internal sealed partial class {name}{' : Pooled' * is_pooled}"
    return [*summary(record.description), *braced(heading, members)]


def pooled_constructor(record: tree.Record, printer: CSharpPrinter) -> list[str]:
    """A method of `Machine`."""
    parameters = [_parameter(each, printer) for each in record.fields]
    arguments = [parameter_name(each.name) for each in record.fields]
    body = [
        f"{record.name} reused = Reuse<{record.name}>();",
        *braced("if (reused == null)", [wrapped(f"return Adopt(new {record.name}(", arguments, "));")]),
        *_filling(record, "reused.", printer),
        "return reused;",
    ]
    return braced(wrapped(f"public {record.name} New{record.name}(", parameters, ")"), body)


def _is_constant(field: tree.RecordField) -> bool:
    """Whether C# takes its default as that of a parameter."""
    return field.type.name in SCALARS or isinstance(field.default, tree.Constant)


def _parameter(field: tree.RecordField, printer: CSharpPrinter) -> str:
    declaration = f"{type_name(field.type)} {parameter_name(field.name)}"
    if field.default is None:
        return declaration
    is_plain = _is_constant(field) and field.type.name not in DYNAMIC
    return f"{declaration} = {printer.term(field.default) if is_plain else 'default'}"


def _filling(record: tree.Record, owner: str, printer: CSharpPrinter) -> Iterator[str]:
    for each in record.fields:
        value = parameter_name(each.name)
        if each.default is not None and not _is_constant(each):
            default = printer.term(each.default)
            value = (
                f"{value}.IsNull ? {default} : {value}"
                if each.type.name in DYNAMIC
                else f"{value} ?? {default}"
            )
        yield f"{owner}{field_name(record.name, each.name)} = {value};"
