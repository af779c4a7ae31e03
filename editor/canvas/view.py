"""The canvas: shows the current document, with its selection and marks, and applies edits to it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from PySide6.QtCore import Qt, Signal

from editor.canvas.painting.context import PaintContext
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.detail_levels import OVERVIEW_ZOOM
from editor.canvas.scene.linked_scenes import LinkedScenes
from editor.canvas.scene.scene import Scene, container_of, with_overhang
from editor.canvas.viewport import Viewport
from editor.core.document import Document, Mark
from editor.core.theme import theme
from editor.core.workspace import Workspace
from model.chart import Chart
from model.errors import InputError
from model.geometry.shapes import Rect
from model.project.linker import own_id

EditResult = Chart | tuple[Chart, str] | tuple[Chart, list[str]]
"""A new chart, optionally with the ids to select in it."""
_PREPARE_THRESHOLD = 200
_MIN_REVEAL_ZOOM = 0.4
"""From further out, revealing an element zooms in on it."""
_PROPAGATED_MARKS = ("error", "warning", "breakpoint", "found", "added", "changed", "removed")


@dataclass
class _ViewState:
    """The saved scene and camera of a document, or of one drill-down root in it."""

    scene: Scene
    camera: Camera = field(default_factory=Camera)
    fitted: bool = True


class CanvasView(Viewport):
    link_opened = Signal(str)
    """The id of a state that stands for another chart, which the designer wants to go into."""
    text_pasted = Signal(str)
    """Text that is not a chart was pasted, such as cells from a spreadsheet."""
    shown = Signal()
    """The scene now shows another chart, or another part of it."""
    edit_refused = Signal(str)
    """Carries the reason why an edit could not be made."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.document = workspace, workspace.document
        self._view_states: dict[tuple[Document, str | None], _ViewState] = {}
        self._roots: dict[Document, str | None] = {}
        self._selected: frozenset[str] = frozenset()
        self._prepared: Scene | None = None
        self._linked = LinkedScenes()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Chart canvas")
        workspace.switched.connect(self._on_document_switched)
        workspace.closed.connect(self._on_document_closed)
        workspace.chart_changed.connect(self._on_chart_changed)
        workspace.selection_changed.connect(self._on_selection_changed)
        self._connect_document()
        self._on_chart_changed()

    @property
    def selected_ids(self) -> list[str]:
        """The selected states, stickies and transitions, except the drill-down root and its neighbours."""
        chart, scene = self.document.chart, self.scene
        return [
            key
            for key in self.document.selection
            if (key in chart.states or key in chart.transitions or key in chart.stickies)
            and key != scene.root
            and not scene.is_outside(key)
        ]

    def placed_chart(self) -> Chart:
        """The document's chart, with a box for anything that is drawn and has none yet."""
        chart, drawing = self.document.chart, self.scene.drawing
        missing = [key for key in drawing.rects.keys() - chart.boxes.keys() if chart.find(key)]
        return chart.place({key: drawing.box_of(key) for key in missing}) if missing else chart

    def apply_edit(self, title: str, edit: Callable[[Chart], EditResult], run: str = "") -> bool:
        """Applies an edit as one undo step, or says why it cannot be done."""
        self.fitted = False
        chart = self.placed_chart()
        try:
            if self.document.locked:
                raise InputError(self.document.locked)
            result = edit(chart)
        except InputError as error:
            self.edit_refused.emit(str(error))
            return False
        new, new_selection = result if isinstance(result, tuple) else (result, None)
        if new is not chart:
            self.document.edit(
                title,
                new,
                select=[new_selection] if isinstance(new_selection, str) else new_selection,
                run=run,
            )
        return True

    def prepare(self, chart: Chart) -> None:
        """Makes the scene of a large chart that is about to be shown. For any thread."""
        if len(chart.states) > _PREPARE_THRESHOLD:
            scene = Scene()
            scene.show(chart)
            self._prepared = scene if scene.bounds else None

    def preview(self, chart: Chart) -> None:
        """Shows a chart that is not the document's, while a gesture lasts."""
        if chart is not self.scene.chart:
            self.invalidate_moved(self.scene.show(chart, with_overhang(self.visible_area)))

    def select_all(self) -> None:
        self.document.select(filter(self.scene.is_movable, self.scene.drawing.rects))

    def highlight(self, ids: Iterable[str]) -> None:
        """Draws these as selected."""
        old, self._selected = self._selected, frozenset(ids)
        self.invalidate(self.scene.areas_of(old ^ self._selected))
        was, now = map(self.scene.arrows_of_selection, (old, self._selected))
        arrows = {key for key, _ in was.items() ^ now.items()}
        # Zoomed out, a card names the targets of the arrows in it, in their colour.
        cards = {
            self.scene.shown.transitions[key].source for key in arrows if self.scene.drawing.is_in_card(key)
        }
        self.invalidate(self.scene.areas_of(arrows | cards), urgent=False)
        self.update()

    def end_preview(self) -> None:
        self.raise_elements(())
        self.preview(self.document.chart)
        self._on_selection_changed()

    def raise_elements(self, ids: Iterable[str]) -> None:
        """Draws these, and the transitions that leave them, above everything else."""
        old, self.scene.raised = self.scene.raised, set(ids)
        moved = old ^ self.scene.raised
        transitions = [transition for key in moved for transition in self.scene.tree.outgoing(key)]
        self.invalidate(self.scene.areas_of([*moved, *transitions]))

    def go_into(self, root: str | None) -> None:
        """Shows only the inside of one state, or the whole chart for None."""
        if root != self.scene.root:
            self.workspace.finish_typing.emit()
            self._save_view_state()
            self._restore_view_state(root)

    def go_out(self) -> None:
        if root := self.scene.root:
            self.go_into(self.document.chart.states[root].parent)
            self.document.select([root])

    def zoom_to_selection(self) -> None:
        if bounds := self.scene.bounds_of(
            filter(None, map(self.scene.visible_ancestor, self.document.selection))
        ):
            self.set_camera(Camera.fitting(bounds.grown(24), self.unobscured_rect, max_zoom=1.5))

    def open_state(self, key: str) -> None:
        """Goes into a state, or into the chart that it stands for."""
        if self.document.chart.states[key].link:
            self.link_opened.emit(key)
        else:
            self.go_into(key)

    def reveal(self, key: str) -> None:
        """Brings an element into view, going into or out of states if it is hidden."""
        chart = self.document.chart
        if not (key in chart.states or key in chart.transitions or key in chart.stickies):
            return
        if key not in self.scene.footprints.shapes or self.scene.is_outside(key):
            container = container_of(chart, key)
            around = (container, *chart.tree.ancestors(container)) if container else ()
            self.go_into(next((k for k in around if k in chart.boxes and chart.boxes[k].collapsed), None))
        route = self.scene.drawing.routes.get(key)
        if bounds := (route and route.label) or self.scene.bounds_of([key]):
            self._scroll_to(bounds)

    def _scroll_to(self, bounds: Rect) -> None:
        screen, fitting = self.unobscured_rect, Camera.fitting(bounds, self.unobscured_rect)
        if self.camera.zoom < min(_MIN_REVEAL_ZOOM, fitting.zoom):
            self.set_camera(fitting)
        elif not screen.holds(at := self.camera.screen_rect(bounds)):
            large = at.width > screen.width or at.height > screen.height
            self.set_camera(fitting if large else self.camera.aligned(bounds.centre, screen.centre))

    def paint_context(self) -> PaintContext:
        if self._linked.context is not self.document.context:
            self._linked = LinkedScenes(self.document.context)
        return PaintContext(
            self.scene, theme().colours, self.camera.zoom, self._selected, self.marks_of, linked=self._linked
        )

    def marks_of(self, key: str) -> list[Mark]:
        """An element's marks. A collapsed state also carries the problems and changes that it hides."""
        marks, box = self.document.marks_of(key), self.scene.shown.boxes.get(key)
        if box and box.collapsed:
            tree = self.scene.tree
            hidden = (each for inner in tree.descendants(key) for each in (inner, *tree.outgoing(inner)))
            marks += [
                m for each in hidden for m in self.document.marks_of(each) if m.kind in _PROPAGATED_MARKS
            ]
        return marks

    def _connect_document(self) -> None:
        self.document.marks_changed.connect(self._on_marks_changed)
        self.document.reveal_requested.connect(self.reveal)
        self.document.context_changed.connect(self.invalidate_all)

    def _on_document_switched(self) -> None:
        self.document.marks_changed.disconnect(self._on_marks_changed)
        self.document.reveal_requested.disconnect(self.reveal)
        self.document.context_changed.disconnect(self.invalidate_all)
        self._save_view_state()
        self.document = self.workspace.document
        self._connect_document()
        self._restore_view_state(self._roots.get(self.document))

    def _save_view_state(self) -> None:
        self.scene.raised = set()
        self._view_states[self.document, self.scene.root] = _ViewState(self.scene, self.camera, self.fitted)
        self._roots[self.document] = self.scene.root

    def _restore_view_state(self, root: str | None) -> None:
        root = root if root in self.document.chart.states else None
        view_state = self._view_states.pop((self.document, root), None) or _ViewState(self._new_scene(root))
        self.scene = view_state.scene
        self.backing_store.clear()
        self.preview(self.document.chart)
        self.invalidate([])
        self.invalidate_all()
        if view_state.fitted:
            self.zoom_to_fit()
        else:
            self.set_camera(view_state.camera)
        self.shown.emit()

    def _new_scene(self, root: str | None) -> Scene:
        scene, self._prepared = self._prepared, None
        return scene if scene and root is None and scene.chart is self.document.chart else Scene(root)

    def _on_document_closed(self, document: Document) -> None:
        self._roots.pop(document, None)
        self._view_states = {
            key: view_state for key, view_state in self._view_states.items() if key[0] is not document
        }

    def _on_chart_changed(self) -> None:
        old, chart = self.scene.chart, self.document.chart
        if self.scene.root and self.scene.root not in chart.states:
            self._restore_view_state(None)
            return
        self.preview(chart)
        # Positions that arrive just after opening are what the first view should have fitted.
        if self.fitted and (not old.states or len(old.boxes) < len(old.states)):
            self.zoom_to_fit()
        self.shown.emit()

    def _on_selection_changed(self) -> None:
        self.highlight(self.document.selection)

    def _on_marks_changed(self, ids: set[str]) -> None:
        # In the overview, a mark on an expanded state colours only its border.
        areas_of = self.scene.borders_of if self._painted_camera.zoom < OVERVIEW_ZOOM else self.scene.areas_of
        ids = {own_id(self.scene.shown, key) for key in ids}
        self.invalidate(
            areas_of({each for key in ids if (each := self.scene.visible_ancestor(key))}), urgent=False
        )
