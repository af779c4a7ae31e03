"""Puts the File menu, the tabs and the safety nets in the window."""

from editor.files.disk_changes import FileWatcher
from editor.files.drops import DropHandler
from editor.files.duplicate_keys import DuplicateKeyWatcher
from editor.files.earlier_versions import EarlierVersionsMenu
from editor.files.files import Files
from editor.files.game_runner import GameRunner
from editor.files.recent import RecentFiles
from editor.files.recovery import Recovery
from editor.files.session import WindowSession
from editor.files.tabs import Tabs
from editor.shell.window import MainWindow
from editor.widgets.file_dialogs import ask_for_folder
from editor.widgets.notices import Notices


def install(window: MainWindow) -> None:
    notices = window.keep(Notices(window.workspace))
    files = window.keep(Files(window))
    tabs = window.keep(Tabs(window))
    window.keep(DropHandler(window))
    window.keep(WindowSession(window))
    window.keep(DuplicateKeyWatcher(window))
    window.keep(Recovery(window))
    window.keep(FileWatcher(window))
    window.centre.insertWidget(0, tabs)
    window.centre.insertWidget(1, notices)
    window.close_guards.append(files.may_close_all)
    window.installed.connect(lambda: window.keep(GameRunner(window)))
    files.emptied.connect(lambda: show_welcome(window))

    def open_folder() -> None:
        if folder := ask_for_folder(window, "Open a folder as a project", files.folder):
            files.open(folder)

    add = window.add_command
    add("File", "New Chart", files.new, "Ctrl+N", "mdi6.file-plus-outline", "open")
    add("File", "Open…", files.choose_and_open, "Ctrl+O", "mdi6.folder-open-outline", "open")
    add(
        "File", "Open Folder as Project…", open_folder, "Ctrl+Shift+O", "mdi6.folder-multiple-outline", "open"
    )
    window.keep(RecentFiles(window, window.add_submenu("File", "Open Recent", group="open")))
    add("File", "Open a Sample…", lambda: show_welcome(window), group="open")
    add("File", "New Starter Game…", lambda: show_welcome(window), group="open")
    add("File", "Save", files.save, "Ctrl+S", "mdi6.content-save-outline", "save")
    add("File", "Save As…", files.choose_and_save, "Ctrl+Shift+S", group="save")
    add("File", "Save All", files.save_all, "Ctrl+Shift+A", group="save")
    versions = window.add_submenu("File", "Earlier Versions", "mdi6.history", "save")
    window.keep(EarlierVersionsMenu(window, versions))
    add("File", "Close Chart", files.close, "Ctrl+W", group="quit")
    add("File", "Quit", window.close, "Ctrl+Q", group="quit")
    add("View", "Next Chart", lambda: tabs.step(1), "Ctrl+PgDown", group="charts")
    add("View", "Previous Chart", lambda: tabs.step(-1), "Ctrl+PgUp", group="charts")


def show_welcome(window: MainWindow) -> None:
    from editor.files.welcome import Welcome

    if all(page.isHidden() for page in window.findChildren(Welcome)):
        Welcome(window)
