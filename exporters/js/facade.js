// What a game talks to. Each method hands over to the engine.

function plainData(data) {
    return JSON.parse(JSON.stringify(data));
}

function worded(m, id, values) {
    const phrase = m.tables.phrases[id];
    const spans = spansOf(m.tables, m.language, phrase, values);
    const copies = spans.map(({text, styles}) => ({text, styles: [...styles]}));
    return {id, text: plainText(spans), spans: copies, tags: [...(phrase.tags ?? [])]};
}

// Answer a task once, at any time. An answer after that, or after it was cancelled, only gives false.
class Task {
    constructor(m, running) {
        this._machine = m;
        this._running = running;
        this._signal = null;
    }

    get cancelled() {
        return this._running.cancelled;
    }

    get signal() {
        if (this._signal === null) {
            const controller = new AbortController();
            this._signal = controller.signal;
            this.onCancel(() => controller.abort());
        }
        return this._signal;
    }

    done(value = null) {
        return finishTask(this._machine, this._running.ticket, value);
    }

    fail() {
        return failTask(this._machine, this._running.ticket);
    }

    onCancel(callback) {
        whenCancelled(this._running, callback);
    }
}

function followPromise(task, promise) {
    promise.then((value) => task.done(value), (error) => {
        // Any rejection fails the task, but these are mistakes in the game, which should not pass unseen.
        if (error instanceof TypeError || error instanceof ReferenceError) console.error(error);
        task.fail();
    });
}

function publicCue(m, cue) {
    const {kind, name} = cue;
    if (kind === "line") {
        const phrase = m.tables.phrases[name], values = cue.values ?? [];
        const speaker = speakerOf(m.tables, m.language, phrase, values);
        return {kind, speaker, expression: phrase.expression, ...worded(m, name, values)};
    }
    if (kind === "command") return {kind, name, args: cue.arguments};
    if (kind === "task") return {kind, name, args: cue.arguments, task: new Task(m, cue.task)};
    if (kind === "direction") {
        const row = m.tables.directions[name];
        const {id, subject, place} = row;
        return {kind, id, name: row.verb, args: directionWords(row), subject, attributes: [...row.attributes], place};
    }
    const fields = {...cue.fields};
    return {kind, name: "broadcast", args: [name, fields], event: name, fields};
}

const STAND_IN = {
    get(m, name) {
        const query = m.tables.queries[name];
        return query ? (...given) => askHost(m, query, given) : readGame(m, gameVariable(m.tables, name));
    },
};

const FACADE = Facade({
    standIn: (m) => new Proxy(m, STAND_IN),
    warn: (message) => console.warn(message),
    deliver(m, effect) {
        const {host} = m;
        const name = effect.kind === "direction" ? "stageDirection" : hostMethod(effect);
        if (!hasMethod(host, name)) return false;
        if (effect.kind === "command") {
            host[name](...effect.arguments);
        } else if (effect.kind === "task") {
            const task = new Task(m, effect.task);
            const result = host[name](...effect.arguments, task);
            if (typeof result?.then === "function") followPromise(task, result);
        } else if (effect.kind === "broadcast") {
            host.broadcast(effect.name, {...effect.fields});
        } else {
            host[name](publicCue(m, effect));
        }
        return true;
    },
});

// `npc.vars`, `npc.settings` and `npc.outputs`. A name that the chart lacks is an error, as a typing mistake.
function viewOf(namesOf, read, write) {
    const isProbe = (m, name) =>
        typeof name === "symbol" || ((name === "then" || name === "toJSON") && !namesOf(m).includes(name));
    const traps = {
        get: ({m}, name) => (isProbe(m, name) ? undefined : read(m, name)),
        set: ({m}, name, value) => (write(m, name, value ?? null), true),
        deleteProperty: ({m}, name) => (write(m, name, null), true),
        has: ({m}, name) => namesOf(m).includes(name),
        ownKeys: ({m}) => namesOf(m),
        getOwnPropertyDescriptor: ({m}, name) =>
            namesOf(m).includes(name) ? {enumerable: true, configurable: true, writable: true} : undefined,
    };
    return (m) => new Proxy({m}, traps);
}

const variablesView = viewOf(
    (m) => sortedKeys(m.tables.namesakes).filter((name) => visibleVariable(m, name)), readVariable, writeVariable,
);
const settingsView = viewOf((m) => settingNames(m.tables), readSetting, writeSetting);
const outputsView = viewOf((m) => sortedKeys(m.tables.outputs), readOutput, () => {
    throw new TypeError("outputs are worked out by the chart and cannot be set");
});

const UNSTARTED = Object.freeze({});

// The declarations beside this file describe each member.
class Character {
    constructor(host = null, options = {}) {
        const {seed = 0, rolls = [], variant = null, settings = null, language = null, ...others} = options;
        const [unknown] = Object.keys(others);
        if (unknown !== undefined) {
            throw new TypeError(`${unknown} is no option; there are seed, rolls, variant, settings and language`);
        }
        const m = (this._machine = newMachine(new.target._tables, FACADE, host, Math.floor(seed)));
        if (options !== UNSTARTED) {
            configureMachine(m, variant, settings);
            switchLanguage(m, language);
            forceDice(m, [...rolls], false);
            startMachine(m);
        }
    }

    static restore(data, host = null) {
        const character = Reflect.construct(Character, [host, UNSTARTED], this);
        restoreMachine(character._machine, data);
        return character;
    }

    get states() { return leafNames(this._machine); }
    get finished() { return this._machine.configuration.finished; }
    get variant() { return variantName(this._machine); }
    get timeLeft() { return menuTimeLeft(this._machine); }
    get vars() { return variablesView(this._machine); }
    get settings() { return settingsView(this._machine); }
    get outputs() { return outputsView(this._machine); }
    get languages() { return sortedKeys(this._machine.tables.languages); }
    get language() { return this._machine.language; }
    set language(name) { switchLanguage(this._machine, name ?? null); }

    send(event, fields = NO_FIELDS) { return sendEvent(this._machine, event, fields); }
    can(event, fields = NO_FIELDS) { return wouldTake(this._machine, event, fields); }
    cannot(event, fields) { return !this.can(event, fields); }
    events() { return possibleEvents(this._machine); }
    isIn(state) { return isInState(this._machine, state); }
    tick(count = 1) { passTicks(this._machine, count); }
    refresh(choicesOnly = false) { refreshMachine(this._machine, Boolean(choicesOnly)); }
    shutDown() { shutDownMachine(this._machine); }
    nextLine() { return goToNextLine(this._machine); }
    choose(choice) { return chooseOffer(this._machine, choice?.id ?? choice, 0); }
    forceRolls(fractions, repeat = false) { forceDice(this._machine, [...fractions], Boolean(repeat)); }
    record(limit = 10000) { startRecording(this._machine, limit); }
    recording() { return plainData(recordingOf(this._machine)); }
    snapshot() { return plainData(snapshotOf(this._machine)); }

    advanceTime(seconds) {
        if (typeof seconds === "number") passSeconds(this._machine, seconds);
        else passSecondsInFull(this._machine, seconds);
    }

    get choices() {
        const m = this._machine;
        return currentOffers(m).map((offer) => ({...worded(m, offer.choice.id, offer.values), available: true, reason: null}));
    }

    get allChoices() {
        const m = this._machine;
        return shownMenu(m).map(({choice, values, available, reasonValues}) => {
            const reason = available ? null : worded(m, choice.reason, reasonValues).text;
            return {...worded(m, choice.id, values), available, reason};
        });
    }

    get currentLine() {
        const line = currentLineOf(this._machine);
        return line && publicCue(this._machine, line);
    }

    takeCues() {
        return takeWaitingCues(this._machine, LARGEST).map((cue) => publicCue(this._machine, cue));
    }

    listen(callback) {
        const listener = Listener({hear: (kind, id, name) => callback({kind, id, name})});
        addListener(this._machine, listener);
        return () => removeListener(this._machine, listener);
    }
}

class World {
    constructor(audience = null) {
        this._state = newWorld(audience && ((sender, event, fields) => audience(sender, event, {...fields}) ?? null));
    }

    static restore(data, make, audience = null) {
        const world = new this(audience);
        for (const saved of beginWorldRestore(world._state, data)) {
            const character = make(saved.name, saved.chart, saved.snapshot);
            if (character) rejoinWorld(world._state, character._machine, character, saved);
        }
        return world;
    }

    get names() { return memberNames(this._state); }

    add(character, name = null) {
        addMember(this._state, character._machine, character, name);
        return character;
    }

    remove(name) { removeMember(this._state, name); }
    get(name) { return findMember(this._state, name)?.character; }
    send(event, fields = NO_FIELDS) { sendToAll(this._state, event, fields); }
    advanceTime(seconds) { advanceWorld(this._state, seconds); }
    tick(count = 1) { tickWorld(this._state, count); }
    snapshot() { return plainData(worldSnapshot(this._state)); }
}
