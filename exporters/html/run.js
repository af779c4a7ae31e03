// One run of the chart, with the page standing in for the game. Going back replays the inputs.

const LONGEST_RECORDING = 100000;
const LONGEST_MERGED_MS = 1000;
const TASK_MS = 1000;

function startingValue({type, options, value}) {
    return value ?? {bool: false, int: 0, float: 0, text: "", set: [], option: options?.[0]}[type];
}

const INPUTS = {
    next: (run) => run.npc.nextLine(),
    choose(run, {id}) {
        run.log.push({...run.npc.choices.find((each) => each.id === id), kind: "choice"});
        run.npc.choose(id);
    },
    send(run, {name, fields}) {
        const entry = {kind: "event", name, args: Object.values(fields)};
        run.log.push(entry);
        entry.ignored = !run.npc.send(name, fields);
    },
    tick(run) {
        run.ticks += 1;
        run.npc.tick();
    },
    advance(run, {ms}) {
        run.npc.advanceTime(ms / 1000);
        run.ms += ms;
    },
    answer(run, {name, value}) {
        run.answers.set(name, value);
        run.npc.refresh(true);
    },
    set(run, {name, value}) { run.npc.vars[name] = value; },
    finish(run, {number, value, fails}) {
        const started = run.started[number];
        started.answered = true;
        if (fails) started.task.fail();
        else started.task.done(value);
    },
};

class Run {
    // `start` has the seed, variant and language. An input that the clock gave is marked `automatic`.
    constructor(start, inputs = [], records = false) {
        Object.assign(this, {start, inputs: [], log: [], started: [], taken: [], ms: 0, ticks: 0, npc: null});
        this.answers = new Map(PLAYABLE.queries.map((each) => [each.name, startingValue(each)]));
        this.host = this._newHost();
        if (!this._attempt(() => (this.npc = new Chart(this.host, start)))) return;
        this.npc.listen(({kind, id}) => kind === "transition" && this._taking.push(id));
        if (records) this.npc.record(LONGEST_RECORDING);
        for (const input of inputs) this.apply({...input});
    }

    _newHost() {
        const host = Object.create(null), note = (entry) => void this.log.push(entry);
        host.say = host.stageDirection = note;
        host.broadcast = (name, fields) => note({kind: "broadcast", name, args: Object.values(fields)});
        for (const each of PLAYABLE.variables) host[each.name] = startingValue(each);
        for (const {name} of PLAYABLE.queries) host[name] = () => this.answers.get(name);
        for (const name of PLAYABLE.commands) host[name] = (...args) => note({kind: "command", name, args});
        for (const {name, result} of PLAYABLE.tasks) {
            host[name] = (...args) => {
                const task = args.pop();
                this.started.push({number: this.started.length, name, args, result, task, answered: false});
                note({kind: "command", name, args});
            };
        }
        return host;
    }

    _attempt(step) {
        try {
            step();
            return true;
        } catch (error) {
            this.log.push({kind: "fault", text: error.message});
            return false;
        }
    }

    // False if it faulted.
    apply(input) {
        this._taking = [];
        const succeeded = this._attempt(() => INPUTS[input.kind](this, input));
        if (this._taking.length) this.taken = this._taking;
        const last = this.inputs[this.inputs.length - 1];
        const isFrame = (each) => each?.kind === "advance" && each.automatic && !each.faulted;
        input.faulted = !succeeded;
        // However time is sliced, the run is the same, so frames are kept as one.
        if (isFrame(input) && isFrame(last) && last.ms < LONGEST_MERGED_MS) last.ms += input.ms;
        else this.inputs.push(input);
        return succeeded;
    }

    // Passes time, and finishes each task that has had its turn.
    play(ms) {
        for (const each of this.tasks) {
            each.due ??= this.ms + TASK_MS;
            if (each.due > this.ms || each.task.cancelled) continue;
            const value = each.result ? startingValue(each.result) : null;
            if (!this.apply({kind: "finish", number: each.number, value, automatic: true})) return false;
        }
        if (PLAYABLE.usesSeconds) return this.apply({kind: "advance", ms, automatic: true});
        this.ms += ms;
        return true;
    }

    get tasks() { return this.started.filter((each) => !each.answered && !each.task.cancelled); }
    get canReadOn() { return Boolean(this.npc?.currentLine) && this.npc.choices.length === 0; }

    // A guard that would fault is reported when its event is sent.
    get eventsHeard() {
        try {
            return this.npc.events();
        } catch {
            return PLAYABLE.events.map(({name}) => name);
        }
    }

    get canGoBack() { return this.inputs.some((each) => !each.automatic); }

    // The ids of the active states, and of the innermost ones.
    get active() {
        const {states = [], leaves = []} = this.npc?._machine.configuration ?? {};
        return {states: states.map(({id}) => id), innermost: leaves.map(({id}) => id)};
    }

    back() {
        const last = this.inputs.map((each) => !each.automatic).lastIndexOf(true);
        return new Run(this.start, this.inputs.slice(0, Math.max(last, 0)));
    }

    inLanguage(language) { return new Run({...this.start, language}, this.inputs); }
    recording() { return new Run(this.start, this.inputs, true).npc.recording(); }
}
