"""Settles how one chart is played at random, and says so in words."""

from dataclasses import replace
from functools import cached_property

from model.errors import InputError
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Start
from model.simulation.random_play.game_values import GameValue, game_values
from model.simulation.random_play.options import PlayOptions
from model.simulation.random_play.pools import ListPool, parse_pool
from model.simulation.runner import ChartRunner
from model.simulation.wording import seconds_text
from model.wording import counted

FRAMES_PER_SECOND = 60
"""For a chart that calls its tick a frame, and does not say how many make a second."""
REDRAW_ODDS = 4
FAILURE_ODDS = 10
_STORY_MOVES, _MOVES, _SECONDS = 500, 100, 30
_INTERRUPTIONS = 5


class ChartProfile:
    """What kind of character a chart is, and what it needs from a game."""

    def __init__(self, playable: PlayableChart) -> None:
        self.playable = playable
        program = playable.program
        self.values = list(game_values(playable))
        self.speaking_scenes = {
            each.owner
            for each in program.phrases.values()
            if each.owner in program.states and program.states[each.owner].kind == "scene"
        }
        opening = ChartRunner(playable, Start()).opening.after
        self.has_choices = any(each.is_choice for each in program.phrases.values())
        is_frame = program.tick.strip().lower() in ("frame", "frames")
        self.counts_frames = is_frame and not program.ticks_per_second
        has_frames = self.counts_frames or bool(program.ticks_per_second)
        opens_talking = bool(opening.offers) or not self.speaking_scenes.isdisjoint(opening.active)
        self.is_story = opens_talking and (self.has_choices or not (has_frames or playable.tasks))
        """Whether it starts talking by itself. An imported one also has events that jump to its chapters."""
        self.is_real_time = not self.is_story and (
            has_frames or (program.uses_seconds and not self.has_choices)
        )
        self.unit = "second" if self.is_real_time else "move"
        self.usual_length = _SECONDS if self.is_real_time else _STORY_MOVES if self.is_story else _MOVES
        self.usual_interruptions = 0 if self.is_story else _INTERRUPTIONS

    def with_pool(self, value: GameValue, text: str) -> GameValue:
        """The value, to be drawn from the pool that a designer has typed. Raises `InputError`."""
        try:
            return replace(value, pool=parse_pool(text, value.type, self.playable.options_of(value.type)))
        except InputError as error:
            raise InputError(error.cause, place=value.title) from error


class PlayPlan:
    def __init__(self, profile: ChartProfile, options: PlayOptions) -> None:
        """Raises `InputError` for an option that does not fit the chart."""
        self.profile, self.options = profile, options
        self.playable = profile.playable
        if options.variant and options.variant not in self.playable.program.variants:
            raise InputError("The variant to play has been deleted. Choose another.")
        self.length = options.length or profile.usual_length
        self.interruptions = (
            profile.usual_interruptions if options.interruptions is None else options.interruptions
        )
        self.values = [
            profile.with_pool(each, options.values[each.key]) if each.key in options.values else each
            for each in profile.values
        ]
        self.pools = {each.id: each.pool for each in self.values if each.kind in ("field", "result")}
        weighted = ((each, options.weights.get(each.id, 1.0)) for each in self.playable.game_events)
        self.events = [(event, weight) for event, weight in weighted if weight]

    @cached_property
    def changing_values(self) -> list[GameValue]:
        return [
            each
            for each in self.values
            if each.kind in ("query", "variable")
            and not (isinstance(each.pool, ListPool) and len(each.pool.values) == 1)
        ]

    @cached_property
    def word_counts(self) -> dict[str, int]:
        return {key: len(each.words.split()) for key, each in self.playable.program.phrases.items()}

    @property
    def length_text(self) -> str:
        return counted(self.length, self.profile.unit)

    def explanation(self) -> list[str]:
        """How the player and the game behave and when a play ends, a paragraph to each."""
        paragraphs = [self._player_text(), self._game_text(), self._values_text()]
        moves = "" if self.profile.is_real_time else " A move is a choice, or one thing that the game does."
        ending = (
            "A play ends when the chart reaches an ending, when nothing more can happen, at a fault, "
            f"or after {self.length_text}.{moves}"
        )
        return [*filter(None, paragraphs), ending]

    def _player_text(self) -> str:
        if not self.profile.has_choices:
            return "The player reads each line at once." if self.playable.program.phrases else ""
        interruption = (
            f"The game interrupts {self.interruptions}% of the choices with a move of its own."
            if self.interruptions
            else "The game never interrupts a conversation."
        )
        can_time_out = self.playable.program.uses_seconds and not self.profile.is_real_time
        timeout = "Letting a timed menu run out is one more choice. " if can_time_out else ""
        return (
            "The player reads each line at once, and takes any choice on offer with equal chance. "
            f"{timeout}{interruption}"
        )

    def _game_text(self) -> str:
        profile, playable = self.profile, self.playable
        moves = ["sends an event that the chart is listening for"] if self.events else []
        moves += ["ends a running task"] if playable.tasks else []
        if profile.is_real_time:
            moves.append("does nothing")
            rate = f", at {FRAMES_PER_SECOND} frames a second" if profile.counts_frames else ""
            opening = f"Time runs{rate}. Every {seconds_text(self.options.pause)} on average, the game"
        else:
            moves += ["lets time pass, a little or up to the next timer"] if playable.uses_time else []
            opening = "When nobody is talking, the game"
        if not moves or moves == ["does nothing"]:
            return "Time runs, and the game sends nothing." if moves else ""
        failing = f" Where an arrow handles it, 1 task in {FAILURE_ODDS} fails." if playable.tasks else ""
        return f"{opening} {', or '.join(moves)}, at random.{failing}"

    def _values_text(self) -> str:
        if not self.changing_values:
            return ""
        return (
            "Answers to queries, and game variables that no script sets, are drawn at the start. "
            f"Before each move, each has 1 chance in {REDRAW_ODDS} of being drawn again."
        )
