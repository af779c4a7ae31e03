"""The `renpy` fixture, which runs a test on each version of Ren'Py."""

import os

import pytest

from exporters.renpy.launcher import find_renpy

NOT_INSTALLED = "Ren'Py is not installed; see docs/renpy.md"
NOT_FETCHED = "Ren'Py 8.3.4 is absent; python scripts/newer_renpy.py fetches it"
CACHE = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
NEWER = os.path.join(CACHE, "cuechart", "renpy-trixie", "renpy.sh")


def version(name, program, reason):
    return pytest.param(program, id=name, marks=pytest.mark.skipif(not program, reason=reason))


VERSIONS = [version("installed", find_renpy(), NOT_INSTALLED)]
if not os.environ.get("RENPY"):
    VERSIONS.append(version("8.3.4", os.path.exists(NEWER) and NEWER, NOT_FETCHED))


@pytest.fixture(scope="module", params=VERSIONS)
def renpy(request):
    """If `RENPY` names a program, that is the only version."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RENPY", request.param)
        yield
