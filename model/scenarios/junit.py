"""Formats scenario results as JUnit XML, for CI services."""

import re
from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from model.scenarios.suite import ScenarioCase


def junit_bytes(suites: Mapping[str, Sequence[ScenarioCase]]) -> bytes:
    """Formats the suites. A case that could not run is an error, and one that differed is a failure."""
    root = Element("testsuites", _counts([each for cases in suites.values() for each in cases]))
    for name, cases in suites.items():
        suite = SubElement(root, "testsuite", _counts(cases), name=_allowed(name))
        for case in cases:
            names = {"classname": name, "name": case.title, "file": case.file.as_posix()}
            test = SubElement(suite, "testcase", {key: _allowed(text) for key, text in names.items()})
            if case.failure:
                problem = SubElement(
                    test, "failure" if case.result else "error", message=_allowed(case.failure.reason)
                )
                problem.text = _allowed(f"{case.file}: {case.failure}")
    indent(root)
    data: bytes = tostring(root, "utf-8", xml_declaration=True)
    return data + b"\n"


def _counts(cases: Sequence[ScenarioCase]) -> dict[str, str]:
    failures = sum(bool(each.failure and each.result) for each in cases)
    errors = sum(bool(each.failure and not each.result) for each in cases)
    return {"tests": str(len(cases)), "failures": str(failures), "errors": str(errors)}


def _allowed(text: str) -> str:
    """Replaces the characters that XML cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
