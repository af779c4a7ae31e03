"""`cuechart check`."""

import argparse
import json
from pathlib import Path

from editor.cli.charts import add_paths, complain, for_each_chart
from model.checks.checking import check_chart
from model.checks.finding import Finding
from model.checks.wording import counted, tally
from model.refusal import Refusal
from model.storage.chart_file import load_chart


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--strict", action="store_true", help="fail on warnings as well as on errors")
    parser.add_argument("--json", action="store_true", help="print the findings as one JSON list")


def run(arguments: argparse.Namespace) -> int:
    found: list[tuple[str, Finding]] = []
    checked: list[Path] = []
    failing = ("error", "warning") if arguments.strict else ("error",)

    def handle(path: Path) -> bool:
        findings = check_chart(load_chart(path), path)
        checked.append(path)
        found.extend((str(path), each) for each in findings)
        for each in () if arguments.json else findings:
            print(f"{path}: {each.severity} {each.code}: {each.message}")
        return not any(each.severity in failing for each in findings)

    def refused(refusal: Refusal) -> None:
        complain(refusal)
        reason = str(Refusal(refusal.cause, place=refusal.place))
        found.append((str(refusal.file or ""), Finding("refused", "", reason, "error")))

    status = for_each_chart(arguments.paths, handle, refused)
    if arguments.json:
        print(json.dumps([_as_data(file, each) for file, each in found], indent=2))
    elif checked:
        print(f"Checked {counted(len(checked), 'chart')}: {tally(each for _, each in found)}.")
    return status


def _as_data(file: str, finding: Finding) -> dict[str, str]:
    return {"file": file} | {
        name: getattr(finding, name) for name in ("code", "severity", "element", "message")
    }
