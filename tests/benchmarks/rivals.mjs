// The small nested guard of rivals.py: exported, in XState, and by hand. Prints nanoseconds for each event.

import assert from "node:assert";
import {createRequire} from "node:module";
import {Npc} from "./npc.js";

const {counting, round, states, xstate} = JSON.parse(process.argv[2]);
const {assign, createActor, createMachine} = createRequire(import.meta.url)(xstate);

class Handwritten {
    state = "Patrol";
    hits = 0;

    get states() { return [this.state]; }

    send(event) {
        switch (this.state) {
            case "Patrol": return event === "see" ? this.go("Chase") : event === "rest" && this.go("Sleep");
            case "Sleep": return event === "see" ? this.go("Chase") : event === "wake" && this.go("Patrol");
            case "Chase": return event === "lose" ? this.go("Patrol") : event === "reach" && this.go("Attack");
        }
        if (event !== "hit") return event === "lose" ? this.go("Patrol") : event === "miss" && this.go("Chase");
        if (counting && this.hits >= 0) this.hits += 1;
        return true;
    }

    go(state) {
        this.state = state;
        return true;
    }
}

const counted = {guard: ({context}) => context.hits >= 0, actions: assign({hits: ({context}) => context.hits + 1})};
const machine = createMachine({
    initial: "Calm",
    context: {hits: 0},
    states: {
        Calm: {initial: "Patrol", on: {see: "Combat"}, states: {Patrol: {on: {rest: "Sleep"}}, Sleep: {on: {wake: "Patrol"}}}},
        Combat: {
            initial: "Chase",
            on: {lose: "Calm"},
            states: {Chase: {on: {reach: "Attack"}}, Attack: {on: {miss: "Chase", hit: {target: "Attack", ...(counting && counted)}}}},
        },
    },
});

class InXState {
    actor = createActor(machine).start();

    get states() { return Object.values(this.actor.getSnapshot().value); }

    send(type) { this.actor.send({type}); }
}

// Each contestant gets a loop of its own, so that the compiler sees one class in it.
const newLoop = () => new Function("crowd", "round", "rounds", `
    const start = performance.now();
    for (let n = 0; n < rounds; n++) for (const event of round) for (const npc of crowd) npc.send(event);
    return (performance.now() - start) * 1e6 / rounds / round.length / crowd.length; // ${Math.random()}`);

const best = {};
for (const [name, Kind, rounds] of [["ours", Npc, 2000], ["hand", Handwritten, 2000], ["xstate", InXState, 40]]) {
    const first = new Kind(), crowd = Array.from({length: 30}, () => new Kind()), loop = newLoop();
    assert.deepEqual(round.map((event) => (first.send(event), first.states[0])), states);
    best[name] = Math.min(...Array.from({length: 15}, () => loop(crowd, round, rounds)));
}
console.log(JSON.stringify(best));
