"""Which choices each menu statement lists. At run time, `MenuFilter` leaves those that the engine offers."""

from collections.abc import Iterator
from dataclasses import dataclass

from model.compiler.program import CompiledTransition, Program


@dataclass(frozen=True)
class SceneMenu:
    id: str
    prompt: str
    """The id of the line directly above it, or nothing."""
    choices: list[CompiledTransition]
    """Its own, and those on transitions that may join them."""


class MenuPlanner:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._paths: dict[str | None, tuple[str, ...]] = {None: ()}
        for state in program.states.values():
            self._paths[state.id] = (*self._paths[state.parent], state.id)
        self._numbers = {key: number for number, key in enumerate(program.states)}
        self._choices = [each for each in program.transitions.values() if each.kind == "choice"]
        self._scenes = [each for each in program.states.values() if each.beats]

    def general_menu(self) -> list[CompiledTransition]:
        """For when no scene is at a menu, or when scenes in several regions are."""
        scenes = [each.id for each in self._scenes]
        sharing = {a for a in scenes if any(a != b and self._can_be_active_together(a, b) for b in scenes)}
        return self._in_offered_order([x for x in self._choices if not x.in_scene or x.source in sharing])

    def scene_menus(self) -> Iterator[SceneMenu]:
        drawn = [each for each in self._choices if not each.in_scene]
        for scene in self._scenes:
            joining = [each for each in drawn if self._can_be_active_together(each.source, scene.id)]
            for beat in scene.beats:
                if beat.kind == "menu":
                    own = [self._program.transitions[key] for key in beat.choices]
                    yield SceneMenu(beat.id, beat.after, self._in_offered_order(own + joining))

    def _can_be_active_together(self, first: str, second: str) -> bool:
        common = [a for a, b in zip(self._paths[first], self._paths[second], strict=False) if a == b]
        if not common:
            return False
        return common[-1] in (first, second) or self._program.states[common[-1]].kind == "parallel"

    def _in_offered_order(self, choices: list[CompiledTransition]) -> list[CompiledTransition]:
        """Each state's choices come after those of the states inside it, so one order suits every moment."""

        def rank(choice: CompiledTransition) -> tuple[int, ...]:
            path = (self._numbers[each] for each in self._paths[choice.source])
            return (*path, len(self._numbers), not choice.in_scene)

        return sorted(choices, key=rank)
