"""The ids by which features refer to each other's panels."""

from enum import StrEnum


class PanelId(StrEnum):
    """The values are stored in saved window layouts, so they must not change when a panel's title does."""

    CHANGES = "Changes"
    CONFLICTS = "Conflicts"
    DEBUGGER = "Debugger"
    DECLARATIONS = "Declarations"
    GAME = "Game"
    HELP = "Help"
    INSPECTOR = "Inspector"
    OLD_SAVES = "Old Saves"
    OUTLINE = "Outline"
    PLAY = "Play"
    PROBLEMS = "Problems"
    PROJECT = "Project"
    PROJECT_PROBLEMS = "Project Problems"
    PROJECT_SEARCH = "Project Search"
    RANDOM_PLAY = "Random Play"
    SCENARIOS = "Scenarios"
    SCRIPT = "Script"
    SEARCH = "Search"
    SIMULATOR = "Simulator"
    STAGE = "Stage"
    TIMELINE = "Timeline"
    TRANSITIONS = "Transitions"
    TRANSLATIONS = "Translations"
    TUNING = "Tuning"
    VERDICTS = "Verdicts"
    VOICE = "Voice"
