// The controls that stand in for the game: tasks, time, events, and the game's values.

class ControlsView {
    constructor(give, togglePlaying) {
        this._give = give;
        this._play = button("", togglePlaying);
        this._clock = make("span", {className: "aside"});
        const {usesSeconds, tick, tasks} = PLAYABLE;
        byId("time").append(row(
            ...(usesSeconds || tasks.length ? [this._play] : []),
            ...(usesSeconds ? [button("Wait 1 second", () => give({kind: "advance", ms: 1000}))] : []),
            ...(tick ? [button(`Next ${tick}`, () => give({kind: "tick"}))] : []),
            this._clock,
        ));
        this._events = PLAYABLE.events.map((each) => this._eventControl(each));
        this._fill("events", this._events);
        this._values = [
            ...PLAYABLE.queries.map((each) => this._valueControl(each, "answer", (run) => run.answers.get(each.name))),
            ...PLAYABLE.variables.map((each) => this._valueControl(each, "set", (run) => run.host[each.name])),
        ];
        this._fill("game", this._values);
    }

    _fill(id, controls) {
        byId(id).hidden = controls.length === 0;
        byId(id).append(row(...controls.map((each) => each.element)));
    }

    _eventControl({name, fields}) {
        const editors = fields.map((each) => valueEditor(each));
        const read = () => Object.fromEntries(fields.map((each, i) => [each.name, editors[i].read()]));
        const send = button(name, () => this._give({kind: "send", name, fields: read()}));
        const labelled = fields.map((each, i) => labelledEditor(each, editors[i]));
        return {name, send, element: make("span", {className: "event"}, send, ...labelled)};
    }

    _valueControl(field, kind, valueIn) {
        const editor = valueEditor(field, () => this._give({kind, name: field.name, value: editor.read()}));
        return {editor, valueIn, element: labelledEditor(field, editor)};
    }

    show(run, isPlaying) {
        const {npc} = run;
        byId("controls").hidden = !npc;
        if (!npc) return;
        setText(this._play, isPlaying ? "Pause" : "Play");
        const times = [PLAYABLE.usesSeconds && `${(run.ms / 1000).toFixed(1)} s`, PLAYABLE.tick && `${PLAYABLE.tick} ${run.ticks}`];
        setText(this._clock, times.filter(Boolean).join(" · "));
        // With no line or choice to answer, only an event or time can move the run on.
        const isTalking = run.canReadOn || npc.choices.length > 0;
        if (isTalking !== this._wasTalking) byId("events").open = !(this._wasTalking = isTalking);
        const heard = new Set(run.eventsHeard);
        for (const {name, send} of this._events) send.classList.toggle("idle", !heard.has(name));
        for (const {editor, valueIn} of this._values) {
            if (run !== this._run || !editor.element.matches(":focus-within")) editor.write(valueIn(run));
        }
        this._run = run;
        this._showTasks(run.tasks);
        if (byId("values").open) this._showVariables(npc);
    }

    _showTasks(tasks) {
        renew(byId("tasks"), tasks.map(({number, name, args}) => [number, name, args]), () =>
            tasks.map(({number, name, args, result}) => {
                const editor = result && valueEditor(result);
                return row(
                    `${name}(${args.map(shown).join(", ")})`,
                    ...(editor ? [editor.element] : []),
                    button("Done", () => this._give({kind: "finish", number, value: editor ? editor.read() : null})),
                    button("Fail", () => this._give({kind: "finish", number, fails: true})),
                );
            }));
    }

    _showVariables(npc) {
        const values = Object.entries(npc.vars).map(([name, value]) => [name, shown(value)]);
        renew(byId("values").lastChild, values, () =>
            values.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {dir: "auto"}, value)]));
    }
}
