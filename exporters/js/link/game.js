// What a page calls, and how the link gets its turns and finds the charts' files.

const FRAME_SECONDS = 1 / 60;
const MOST_MISSED_FRAMES = 240;

const machines = new Map(); // weakly, by a character's number
const pauseCallbacks = new Set();
const connection = new Connection(work);
let latestReload = Promise.resolve();
let reloads = 0;
let latestFrame = wallClock();
let nextTurn = null;

const pageLink = openLink(Platform({
    engine: "js",
    title: "",
    dial() {
        pageLink.platform.title = document.title || location.host;
        return connection.dial();
    },
    receive: (limit) => connection.receive(limit),
    send: (message) => connection.send(message),
    unsent: () => connection.unsent(),
    trouble: () => connection.problem,
    hangUp() {
        if (pageLink.phase === "attached") connection.hurry();
        connection.hangUp();
    },
    nonce: () => connection.nonce(),
    sign: (text) => connection.sign(text),
    keep: (number, m) => machines.set(number, new WeakRef(m)),
    find: findMachine,
    perform(number, request) {
        const m = findMachine(number);
        try {
            return m === null ? "" : obeyRequest(m, request);
        } catch (error) {
            return errorText(error);
        }
    },
    reload(key) {
        // In turn, or an older version that was slow to arrive could replace a newer.
        latestReload = latestReload.then(() => importAgain(key)).catch(errorText).then((problem) => {
            tellReloaded(pageLink, key, problem);
            takeAnotherTurn();
        });
        return null;
    },
    newLike: (m, tables) => newMachine(tables, m.facade, m.host, 0),
    standIn: tapingStandIn,
    pack: (piece) => piece,
    unpack: toTable,
    onPause(paused) {
        for (const callback of [...pauseCallbacks]) {
            try {
                callback(paused);
            } catch (error) {
                console.error(error);
            }
        }
    },
    tell: (text) => console.info(`Cuechart: ${text}`),
}), wallClock());

function findMachine(number) {
    const m = machines.get(number)?.deref() ?? null;
    if (m === null) machines.delete(number);
    return m;
}

function errorText(error) {
    return (error instanceof Error && error.message) || describe(error);
}

// The class stays the same object, so the game's imports and subclasses get the new chart too.
async function importAgain(key) {
    const Old = chartClasses.get(key);
    if (Old === undefined) return "";
    const address = new URL(`${Old._tables.key}.js?cuechart=${Date.now()}.${++reloads}`, import.meta.url);
    const exported = Object.values(await import(/* @vite-ignore */ /* webpackIgnore: true */ address.href));
    const New = exported.find((each) => each?.prototype instanceof Character && each._tables.key === key);
    if (New === undefined) return `${key}.js beside the link is not that chart, or uses another copy of the runtime`;
    const problem = replaceChart(pageLink, New._tables);
    if (problem === "") {
        const {constructor: _, ...methods} = Object.getOwnPropertyDescriptors(New.prototype);
        Object.defineProperties(Old.prototype, methods);
        Object.defineProperty(Old, "_tables", Object.getOwnPropertyDescriptor(New, "_tables"));
    }
    return problem;
}

// A hidden tab's timers run once a second or less, but messages still arrive at once. So the link also works
// on each message, and then for as long as it has something to send.
function work() {
    const {traffic} = connection;
    updateLink(pageLink, wallClock());
    if (connection.traffic !== traffic) takeAnotherTurn();
}

function takeAnotherTurn() {
    nextTurn?.postMessage(null);
}

function workForFrame() {
    const missed = Math.min((wallClock() - latestFrame) / FRAME_SECONDS - 1, MOST_MISSED_FRAMES);
    latestFrame = wallClock();
    for (let count = 1; count <= missed; count++) visitSome(pageLink);
    // After a long stop, as in the debugger, the editor would seem silent until its messages have been let in.
    if (missed < MOST_MISSED_FRAMES || pageLink.phase !== "attached") work();
}

function lookForEditor() {
    connection.address = takeAddress() ?? connection.address;
    if (connection.address !== null && !crypto.subtle) {
        pageLink.platform.tell("the link works only in a page that comes from localhost, or over https");
        connection.address = null;
    }
    connection.nextTry = 0;
    work();
}

function startInPage() {
    const channel = new MessageChannel();
    channel.port1.onmessage = work;
    nextTurn = channel.port2;
    setInterval(workForFrame, FRAME_SECONDS * 1000);
    for (const event of ["hashchange", "focus", "blur"]) addEventListener(event, lookForEditor);
    lookForEditor();
}

// Where there is no page, as in a server's rendering or a test under Node.js, the link stays off.
if (typeof document === "undefined") MACHINE_HOOKS.pop();
else startInPage();

function nameInEditor(character, text) {
    if (nextTurn === null) return;
    adoptMachine(character._machine);
    nameCharacter(pageLink, character._machine, String(text));
}

function isGamePaused() {
    return pageLink.isPaused;
}

function whenPaused(callback) {
    pauseCallbacks.add(callback);
    return () => void pauseCallbacks.delete(callback);
}

export {nameInEditor as name, isGamePaused as isPaused, whenPaused as onPause};
