"""`--no-skips`, for machines that are meant to have every program that the tests use."""

import pytest

# No package has these, so the test script cannot install them.
OPTIONAL = ("Python 2.7 is not installed", "the SCXML cases are absent")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


def fail_if_skipped(report, config):
    is_forbidden = config.getoption("no_skips") and report.skipped and not hasattr(report, "wasxfail")
    if is_forbidden and not any(reason in report.longrepr[2] for reason in OPTIONAL):
        report.outcome, report.longrepr = "failed", f"--no-skips forbids this. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)
