"""Links, pictures and menu paths in the docs lead somewhere."""

import re

import pytest

from tests.docs.pages import PAGES, ROOT, prose


def links_in(page):
    """Each relative link's file and anchor."""
    for target in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"(`+).*?\1", "", prose(page))):
        if not re.match(r"\w+:", target):
            name, _, anchor = target.partition("#")
            yield ((ROOT / page).parent / name if name else ROOT / page).resolve(), anchor


def anchors_in(path):
    headings = re.findall(r"^#+ (.+)", prose(path), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in links_in(page)
        if not path.exists() or (anchor and anchor not in anchors_in(path))
    ]
    assert not broken


def test_every_tutorial_picture_is_shown():
    shown = {path.name for path, _ in links_in("docs/tutorial.md") if path.suffix == ".png"}
    assert shown == {each.name for each in ROOT.glob("docs/images/tutorial-*")}


def paths_under(menu):
    for action in menu.actions():
        if title := action.text().replace("&", "").removesuffix("…"):
            yield title
            if submenu := action.menu():
                yield from (f"{title} > {each}" for each in paths_under(submenu))


def test_every_menu_path_is_in_the_window(window):
    paths = set(paths_under(window.menuBar()))
    menus = "|".join(each for each in paths if " > " not in each)
    # A path runs to the next mark of punctuation. Unless it is in bold, its sentence may go on after it.
    mention = re.compile(rf"(\*\*)?\b((?:{menus}) > [\w' >?-]+)")

    def exists(words, bold):
        endings = [words] if bold else [words[: each.start()] for each in re.finditer(r" [a-z]|$", words)]
        return any(each in paths for each in endings)

    named = [(page, *each) for page in PAGES for each in mention.findall(" ".join(prose(page).split()))]
    assert named
    assert not [(page, words) for page, bold, words in named if not exists(words.strip(" -"), bold)]
