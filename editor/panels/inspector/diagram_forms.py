"""The forms of the chart and of what is drawn on it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QPushButton

from editor.panels.inspector.colours import Swatches, add_colour
from editor.panels.inspector.form import Form
from editor.panels.inspector.links import LinkList, LinkRow, pick_state, state_link, states_field
from editor.panels.inspector.scripts import add_script
from editor.widgets.controls import side_by_side, tool_button
from editor.widgets.kinds import element_icon, kind_icon
from editor.widgets.messages import plain_label
from model.chart import HISTORY_KINDS, Chart, State, Sticky, Transition, Variable
from model.chart.titles import one_line, state_name
from model.edits.arrange import change_kind
from model.edits.declarations import add_declaration, set_tick
from model.edits.states import ACTIVE_KINDS, KIND_NAMES, set_colour, set_initial, with_initial
from model.edits.timing import cooldown_text, set_cooldown, set_ticks_per_second
from model.edits.transitions import competing_transitions, connect, give_weights, promote, reconnect
from model.geometry.scene_outline import jump_transitions
from model.script.branches import weighted_branches

_STARTS = ("Choose a state", "And in another region")


def chart_form(form: Form[Chart]) -> None:
    form.add_line(
        "Time unit",
        lambda chart: chart.tick,
        lambda chart, _, name: set_tick(chart, name),
        "What a tick is: day, turn, frame",
    )
    rate, refusal = form.line(
        "Ticks per Second",
        lambda chart: str(chart.ticks_per_second or ""),
        lambda chart, _, text: set_ticks_per_second(chart, text),
        "Ticks in a second: 60",
    )
    rate.setToolTip("With this, passing seconds runs the ticks that fall in them, and scripts can read dt.")
    form.add_labelled("Per second", rate, refusal)
    starts = states_field(
        form,
        "Start",
        lambda chart: chart.initial,
        lambda chart, _, keys: with_initial(chart, None, keys),
        _STARTS,
    )
    form.add_labelled("Starts in", starts, when=lambda chart: chart.states)
    key = plain_label(wrap=True)
    form.on_show(lambda chart: key.setText(one_line(chart.key, 28) or "its file's name, once saved"))
    form.add_labelled("Exports as", key)
    form.add_note(hint="What this character is for", lines=5)
    form.add(plain_label("Select a state, an arrow or a declaration to edit it here.", "muted", wrap=True))


def state_form(form: Form[State]) -> None:
    def is_entered(state: State) -> bool:
        return state.kind not in (*HISTORY_KINDS, "decision")

    def is_nested(state: State) -> bool:
        return bool(state.initial or (state.kind == "state" and form.chart.tree.children(state.id)))

    form.add_name()
    form.add_labelled(
        "Kind",
        form.dropdown(
            "Kind", KIND_NAMES, lambda x: x.kind, lambda chart, x, kind: change_kind(chart, x.id, kind)
        ),
    )
    write = QPushButton("Open the Scene")
    write.clicked.connect(lambda: form.workspace.writing.open(form.key, slot="scene"))
    form.add_labelled("", write, when=lambda state: state.kind == "scene" or state.scene)
    _add_starts_here(form)
    starts = states_field(
        form,
        "Start",
        lambda state: state.initial,
        lambda chart, state, keys: with_initial(chart, state.id, keys),
        _STARTS,
        lambda other: form.chart.tree.is_inside(other.id, form.key),
    )
    form.add_labelled("Starts in", starts, when=is_nested)
    add_script(
        form, "On entering", "enter", "Speaker: words, or an action", lambda x: x.enter or is_entered(x)
    )
    add_script(
        form,
        "On starting afresh",
        "start",
        "Only when entered at its start",
        lambda x: x.start or is_nested(x),
    )
    add_script(form, "Each tick", "during", "Nothing", lambda x: x.during or x.kind in ACTIVE_KINDS)
    add_script(form, "On leaving", "exit", "Nothing", lambda x: x.exit or is_entered(x))
    _add_transitions(form)
    _add_draw(form)
    form.add_check(
        "Keep the time that was left",
        "keeps_timers",
        "The states that it comes back to go on with their timers, instead of starting them again.",
        lambda x: x.kind in HISTORY_KINDS,
    )
    form.leave_room_for_sections()
    _add_variables(form)
    form.add_check(
        "Must always stay reachable (a goal)",
        "goal",
        "Playing every path reports any way to lose this state for good.",
        lambda x: x.goal or is_entered(x),
    )
    add_colour(form)
    form.add_note()


def _add_starts_here(form: Form[State]) -> None:
    def can_start(state: State) -> bool:
        return state.parent is None or form.chart.states[state.parent].kind != "parallel"

    def update(state: State) -> None:
        box.setChecked(starts := state.id in form.chart.initial_of(state.parent))
        box.setToolTip("To change this, mark another state." if starts else "")

    box = QCheckBox("Starts here")
    box.clicked.connect(lambda: form.edit("Start Here", lambda chart, state: set_initial(chart, state.id)))
    form.on_show(update)
    form.add_labelled("", box, when=can_start)


def _add_transitions(form: Form[State]) -> None:
    def link(transition: Transition) -> LinkRow:
        label = " ".join(filter(None, (transition.trigger, transition.guard and f"[{transition.guard}]")))
        ends = ", ".join(state_name(form.chart, each) for each in transition.targets)
        unlabelled = "else" if form.subject.kind == "decision" else "always"
        label = label or (unlabelled if transition.id in form.chart.transitions else "jump")
        words = f"{label}{ends and ' → ' + ends}"
        return LinkRow(transition.id, one_line(words), element_icon(form.chart, transition))

    def add() -> None:
        form.workspace.finish_typing.emit()
        chart, key = connect(form.chart, form.key, ())
        form.workspace.document.edit("Add Arrow", chart, select=[key])
        form.main.commands["Edit in Inspector"].trigger()

    def update(state: State) -> None:
        keys = form.chart.tree.outgoing(state.id)
        jumps = jump_transitions(form.chart).values() if state.scene else ()
        transitions = [*map(form.chart.transitions.__getitem__, keys), *jumps]
        links.show_links([link(each) for each in transitions if each.source == state.id])

    def go_to(key: str, _: object) -> None:
        if key in form.chart.transitions:
            form.workspace.document.reveal(key)
        else:
            form.workspace.writing.open_line(key)

    heading = plain_label("Arrows out, first tried first", "heading")
    links = LinkList("row", go_to, more=("Add an arrow", add))
    form.on_show(update)
    form.add(
        heading,
        links,
        when=lambda state: state.kind != "final",
    )


def _add_draw(form: Form[State]) -> None:
    def has_weights(state: State) -> bool:
        return state.kind == "decision" and bool(weighted_branches(form.chart, state.id))

    def could_have_weights(state: State) -> bool:
        return (
            state.kind == "decision"
            and len(form.chart.tree.outgoing(state.id)) > 1
            and not has_weights(state)
        )

    weigh = QPushButton("Draw a Branch by Weight")
    weigh.setToolTip("Gives each branch a weight of 1. One of them is then drawn by chance.")
    weigh.clicked.connect(
        lambda: form.edit("Add Weights", lambda chart, state: give_weights(chart, state.id))
    )
    form.add(weigh, when=could_have_weights)
    form.add_check(
        "Not the same twice running",
        "no_repeat",
        "The branch that was drawn last is left out of the next draw.",
        has_weights,
    )


def _add_variables(form: Form[State]) -> None:
    def add() -> None:
        form.workspace.finish_typing.emit()
        chart, key = add_declaration(form.chart, Variable, form.key, form.workspace.document.context.shared)
        form.workspace.document.edit("Add Variable", chart, select=[key])
        form.main.commands["Edit in Inspector"].trigger()

    def update(state: State) -> None:
        own = (each for each in form.chart.variables.values() if each.state == state.id)
        links.show_links([LinkRow(each.id, one_line(each.name), kind_icon("variable")) for each in own])

    links = LinkList(
        "row", lambda key, _: form.workspace.document.select([key]), more=("Add a variable", add)
    )
    form.on_show(update)
    title = plain_label("Own variables, reset on entering", "heading")
    form.add(title, links, when=lambda state: state.kind in ACTIVE_KINDS)


def transition_form(form: Form[Transition]) -> None:
    def move_source(key: str) -> None:
        form.edit("Reconnect", lambda chart, transition: reconnect(chart, transition.id, source=key))

    def is_branch(transition: Transition) -> bool:
        source = form.chart.states.get(transition.source)
        return source is not None and source.kind in (*HISTORY_KINDS, "decision")

    def leaves_decision(transition: Transition) -> bool:
        return is_branch(transition) and form.chart.states[transition.source].kind == "decision"

    source = LinkList(
        "field", lambda _, button: pick_state(button, form.chart, move_source, lambda x: x.kind != "final")
    )
    form.on_show(lambda transition: source.show_links([state_link(form.chart, transition.source)]))
    form.add_labelled("From", source)
    targets = states_field(
        form,
        "Target",
        lambda transition: transition.targets,
        lambda chart, transition, keys: reconnect(chart, transition.id, targets=keys),
        ("Choose a target", "Fork to another region"),
    )
    form.add_labelled("To", targets)
    add_script(
        form,
        "Trigger",
        "trigger",
        'An event, after 2 seconds or "A choice"',
        lambda x: not leaves_decision(x) and (x.trigger or not is_branch(x)),
    )
    add_script(form, "Weight and cooldown", "trigger", "weight 3 cooldown 4 seconds", leaves_decision)
    cooldown, refusal = form.line(
        "Cooldown",
        lambda transition: cooldown_text(transition.trigger),
        lambda chart, transition, text: set_cooldown(chart, transition.id, text),
        "None, or 4 seconds",
    )
    cooldown.setToolTip("Once taken, the arrow cannot be taken again for this long.")
    form.add_labelled("Cooldown", cooldown, refusal, when=lambda transition: not is_branch(transition))
    add_script(form, "Guard: only if", "guard", "No condition")
    add_script(form, "Actions", "actions", "Speaker: words, or an action")
    _add_priority(form)
    form.add_check(
        "Stay inside the source (local)",
        "local",
        "An arrow into its own source does not leave that state and enter it again.",
        lambda x: x.local or form.chart.tree.children(x.source),
    )
    form.add_note()


def _add_priority(form: Form[Transition]) -> None:
    def move(steps: int) -> None:
        form.edit("Change Priority", lambda chart, transition: promote(chart, transition.id, steps))

    def update(transition: Transition) -> None:
        rivals = competing_transitions(form.chart, transition.id)
        place.setText(f"{rivals.index(transition.id) + 1} of {len(rivals)}")
        sooner.setEnabled(rivals[0] != transition.id)
        later.setEnabled(rivals[-1] != transition.id)

    place = plain_label()
    sooner = tool_button("mdi6.arrow-up", "Try it sooner", partial(move, 1))
    later = tool_button("mdi6.arrow-down", "Try it later", partial(move, -1))
    form.on_show(update)
    form.add_labelled(
        "Priority", side_by_side(place, sooner, later), when=lambda _: sooner.isEnabled() or later.isEnabled()
    )


def sticky_form(form: Form[Sticky]) -> None:
    form.add_note("Words", "A note on the canvas", lines=5)
    add_colour(form)


def several_form(form: Form[Chart]) -> None:
    def coloured() -> list[State | Sticky]:
        found = map(form.chart.find, form.workspace.document.selection)
        return [each for each in found if isinstance(each, State | Sticky)]

    def recolour_selection(colour: str) -> None:
        form.edit(
            "Change Colour", lambda chart, _: set_colour(chart, form.workspace.document.selection, colour)
        )

    swatches = Swatches(recolour_selection)
    form.on_show(lambda _: swatches.show_colour(next((each.colour for each in coloured()), "")))
    form.add_labelled("Colour", swatches, when=lambda _: coloured())
    form.add(plain_label("Select just one to edit the rest.", "muted", wrap=True))
