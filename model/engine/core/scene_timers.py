"""A scene's timer: for the `wait` that it rests on, or for the `after` branch of its open menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.menus import has_own_offer
from model.engine.core.scenes import menu_of, waits_on
from model.engine.core.timers import cancel_timer, delay_of, start_timer, timer_in_scene

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import SceneRow, TransitionRow


def update_scene_timers(m: Machine) -> None:
    """Ends a step, once every scene is at rest and the menu is known."""
    for scene in m.configuration.scenes:
        if scene.timed and not has_right_timer(m, scene):
            cancel_timer(m, timer_in_scene(m, scene))
            wanted = _wanted_timer(m, scene)
            if wanted is not None:
                start_timer(m, wanted, delay_of(m, wanted))


def has_right_timer(m: Machine, scene: SceneRow) -> bool:
    running = timer_in_scene(m, scene)
    wanted = _wanted_timer(m, scene)
    return wanted is None if running is None else running.transition is wanted


def _wanted_timer(m: Machine, scene: SceneRow) -> TransitionRow | None:
    beat = menu_of(m, scene) if has_own_offer(scene, m.offers) else waits_on(m, scene, "wait")
    return None if beat is None else m.tables.transitions_by_id.get(beat.timer)
