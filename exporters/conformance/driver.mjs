// The driver for JavaScript: plays the plans of docs/conformance.md on exported modules. Its argument is the folder.

import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {pathToFileURL} from "node:url";

const folder = process.argv[2];
const UNLOGGED = ["send", "choose", "done", "fail"];
let game; // the state of the plan that is being played

console.warn = (message) => game.warnings.push(message);

const viaJson = (data) => JSON.parse(JSON.stringify(data));
const perform = ([verb, ...given]) => VERBS[verb](...given);
const findTask = (name, age = 0) => game.tasks.get(name)[age];
const world = () => (game.world ??= new game.modules[0].World(() => game.hearers));

function cueData(cue) {
    if (cue.kind === "line") return {line: cue.id, speaker: cue.speaker, text: cue.text};
    return cue.kind === "broadcast" ? {event: cue.event, fields: cue.fields} : {command: cue.name, args: cue.args};
}

function react(name, cue) {
    const call = ++game.calls;
    if (cue) game.log.push(cue);
    const due = game.scheduled.filter((each) => each.call === call && (cue || !each.cuesOnly));
    for (const step of [...due.map((each) => each.step), ...(game.reactions.get(name) ?? [])]) {
        const result = perform(step);
        if (result != null && !UNLOGGED.includes(step[0])) game.log.push({result});
    }
}

function keepTask(name, task) {
    game.tasks.set(name, [task, ...(game.tasks.get(name) ?? [])]);
    task.onCancel(() => game.log.push({change: "cancel", name}));
}

function newHost(given) {
    const host = Object.assign(Object.create(null), given.variables);
    for (const [name, answer] of Object.entries(given.queries)) {
        game.answers.set(name, answer);
        host[name] = (...args) => {
            react(name);
            return game.answers.get(name + JSON.stringify(args)) ?? game.answers.get(name);
        };
    }
    for (const name of given.commands) host[name] = (...args) => react(name, {command: name, args});
    for (const name of given.tasks) {
        host[name] = (...args) => {
            keepTask(name, args.pop());
            react(name, {command: name, args});
        };
    }
    if (given.takes.includes("say")) host.say = (line) => react("say", cueData(line));
    if (given.takes.includes("stage_direction")) host.stageDirection = (cue) => react("stage_direction", cueData(cue));
    if (given.takes.includes("broadcast")) host.broadcast = (event, fields) => react("broadcast", {event, fields});
    return host;
}

const METHODS = {
    send: "send", can: "can", cannot: "cannot", tick: "tick", refresh: "refresh", force: "forceRolls",
    next: "nextLine", events: "events", in: "isIn", snapshot: "snapshot", record: "record", choose: "choose",
    advance: "advanceTime", recording: "recording", shut_down: "shutDown",
};

const VERBS = {
    ...Object.fromEntries(Object.entries(METHODS).map(([verb, name]) => [verb, (...given) => game.npc[name](...given)])),
    start(chart, seed, variant, settings) {
        game.npc = new game.classes[chart](game.host, {seed, variant: variant || null, settings});
    },
    save(name) { game.saves[name] = viaJson(game.npc.snapshot()); },
    restore(chart, name) { game.npc = game.classes[chart].restore(game.saves[name], game.host); },
    done: (name, age, value) => findTask(name, age).done(value),
    fail: (name, age) => findTask(name, age).fail(),
    cancelled: (name, age) => findTask(name, age).signal.aborted,
    time_left: () => game.npc.timeLeft,
    get: (name) => game.npc.vars[name],
    set(name, value) { game.npc.vars[name] = value; },
    variant: () => game.npc.variant,
    setting: (name) => game.npc.settings[name],
    tune(name, value) { game.npc.settings[name] = value; },
    output: (name) => game.npc.outputs[name],
    language(name) { game.npc.language = name || null; },
    line: () => game.npc.currentLine?.text,
    spans: () => game.npc.choices.map((choice) => choice.spans.map(({text, styles}) => [text, styles])),
    choices: () => game.npc.choices.map(({id, text}) => ({id, text})),
    all_choices: () => game.npc.allChoices.map(({text, reason}) => (reason === null ? [text] : [text, reason])),
    take_cues: () => game.npc.takeCues().map((cue) => {
        if (cue.task) keepTask(cue.name, cue.task);
        return cueData(cue);
    }),
    look() {
        if (!game.npc) return null;
        const cues = VERBS.take_cues(), choices = VERBS.choices();
        return {states: game.npc.states, finished: game.npc.finished, cues, choices};
    },
    listen() { game.listeners.push(game.npc.listen(({kind, name}) => game.log.push({change: kind, name}))); },
    unlisten() { game.listeners.pop()(); },
    element: () => game.fault.element,

    game: (name, value) => (value === undefined ? game.host[name] : void (game.host[name] = value)),
    answer(name, value, args) { game.answers.set(name + (args ? JSON.stringify(args) : ""), value); },
    on(name, ...steps) { game.reactions.set(name, steps); },
    at(call, step) { game.scheduled.push({call, step}); },
    at_cue(call, step) { game.scheduled.push({call, step, cuesOnly: true}); },
    echo: (value) => value,
    throw() { throw new Error("the host failed"); },

    audience(names) { game.hearers = names; },
    add(name) { world().add(game.npc, name); },
    remove: (name) => world().remove(name),
    use(name) {
        if (!world().get(name)) throw new Error(`no character is called ${name}`);
        game.npc = world().get(name);
    },
    cast: () => world().names.map((name) => [name, ...world().get(name).states]),
    world_send: (event, fields) => world().send(event, fields),
    world_tick: (count) => world().tick(count),
    world_advance: (seconds) => world().advanceTime(seconds),
    world_save(name) { game.saves[name] = viaJson(world().snapshot()); },
    world_restore(save, charts) {
        const make = (name, _, snapshot) => game.classes[charts[name]]?.restore(snapshot, game.host);
        game.world = game.modules[0].World.restore(game.saves[save], make, () => game.hearers);
        game.npc = null;
    },
};

function observe(step) {
    Object.assign(game, {calls: 0, log: [], warnings: []});
    let seen;
    try {
        seen = {result: perform(step)};
    } catch (error) {
        if (error.name === "Fault") game.fault = error;
        seen = {...(error.name === "Fault" ? {fault: error.reason} : {error: true}), message: error.message};
    }
    if (step[0] !== "at" && step[0] !== "at_cue") game.scheduled = [];
    return viaJson({...seen, log: game.log, warnings: game.warnings});
}

writeFileSync(join(folder, "package.json"), '{"type": "module"}');
const reply = [];
for (const plan of JSON.parse(readFileSync(join(folder, "request.json"), "utf8")).plans) {
    const modules = await Promise.all(plan.charts.map((file) => import(pathToFileURL(join(folder, file)))));
    const classes = modules.map((module) => Object.values(module).find((each) => each._tables));
    game = {
        modules, classes, saves: plan.saves, answers: new Map(), reactions: new Map(), tasks: new Map(),
        scheduled: [], listeners: [],
    };
    game.host = plan.host && newHost(plan.host);
    reply.push(plan.steps.map(observe));
}
writeFileSync(join(folder, "reply.json"), JSON.stringify(reply));
