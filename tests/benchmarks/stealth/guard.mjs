// The guard of guard.py, exported and by hand. Prints the best time of each, in seconds.

import assert from "node:assert";
import {Npc} from "./npc.js";

const {minute, dice, crowd} = JSON.parse(process.argv[2]);

class Game {
    attackers = -100;
    visible = false;
    far = 400.5;
    x = 3.5;
    y = 4.5;
    moves = [];
    strikes = [];
    asked = [];

    sees_player() { return this.visible; }
    distance() { return this.far; }
    player_x() { return this.x; }
    player_y() { return this.y; }
    start(tasks, task, what) { tasks.push(task); this.asked.push(what); }
    walk_to_post(number, task) { this.start(this.moves, task, number); }
    move_to(x, y, task) { this.start(this.moves, task, "move"); }
    chase_player(task) { this.start(this.moves, task, "chase"); }
    strike(move, task) { this.start(this.strikes, task, move); }
    broadcast(event) { this.asked.push(event); }
}

class Task {
    cancelled = false;

    constructor(guard) { this.guard = guard; }
    done() { if (!this.cancelled) this.guard.taskDone(); }
}

class Handwritten {
    constructor(game) {
        Object.assign(this, {game, dice, sight: 150, gain: 2, drain: 0.2, reach: 30, rest: 1.5, post: 0});
        Object.assign(this, {suspicion: 0, lastX: 0, lastY: 0, state: "", task: null, timer: 0, cooldown: 0});
        this.go("Patrol");
    }

    go(state) {
        const {game} = this;
        if (this.task) this.task.cancelled = true;
        if (this.state === "Attack") game.attackers -= 1;
        this.task = state === "Search" ? null : new Task(this);
        this.timer = 0;
        switch ((this.state = state)) {
            case "Patrol": return game.walk_to_post(this.post, this.task);
            case "Investigate": return game.move_to(this.lastX, this.lastY, this.task);
            case "Chase": return game.chase_player(this.task);
            case "Search":
                this.dice = (this.dice * 48271) % 2147483647;
                return (this.timer = 2.5 + (1.5 * this.dice) / 2147483647);
        }
        game.attackers += 1;
        this.cooldown = this.rest;
        game.strike("swing", this.task);
    }

    taskDone() {
        this.task = null;
        if (this.state === "Investigate") this.go("Search");
        else if (this.state === "Attack") this.go("Chase");
        else this.timer = this.state === "Patrol" ? 1 : 0.25;
    }

    advanceTime(dt) {
        const {game} = this;
        if (this.cooldown > 0) this.cooldown -= dt;
        if (this.timer > 0 && (this.timer -= dt) < 1e-9) {
            if (this.state === "Patrol") this.post = (this.post + 1) % 4;
            this.go(this.state === "Chase" ? "Chase" : "Patrol");
        }
        if (this.state === "Patrol") {
            if (this.suspicion >= 0.4) this.go("Investigate");
        } else if (this.state === "Chase") {
            if (this.cooldown < 1e-9 && game.distance() < this.reach && game.attackers < 2) this.go("Attack");
            else if (this.suspicion < 0.6) this.go("Investigate");
        } else if (this.state !== "Attack" && this.suspicion >= 1) {
            game.broadcast("alert", {x: this.lastX, y: this.lastY});
            this.go("Chase");
        }
        if (game.sees_player(this.sight)) {
            const suspicion = this.suspicion + this.gain * (1 - game.distance() / this.sight) * dt;
            this.suspicion = suspicion < 0 ? 0 : suspicion > 1 ? 1 : suspicion;
            this.lastX = game.player_x();
            this.lastY = game.player_y();
        } else {
            const suspicion = this.suspicion - this.drain * dt;
            this.suspicion = suspicion < 0 ? 0 : suspicion;
        }
    }
}

// Each contestant gets a loop of its own, so that the compiler sees one class in it.
const newLoop = () => new Function("guards", "game", "minute", `
    const start = performance.now();
    for (const [frames, visible, far, moved, struck] of minute) {
        Object.assign(game, {visible, far});
        for (let n = 0; n < frames; n++) for (const guard of guards) guard.advanceTime(1 / 60);
        if (moved) for (const task of game.moves.splice(0)) task.done();
        if (struck) for (const task of game.strikes.splice(0)) task.done();
    }
    return (performance.now() - start) / 1000; // ${Math.random()}`);

const best = {}, asked = {};
for (const [name, Kind] of [["ours", Npc], ["hand", Handwritten]]) {
    const loop = newLoop();
    const play = () => {
        const game = new Game();
        asked[name] = game.asked;
        return loop(Array.from({length: crowd}, () => new Kind(game)), game, minute);
    };
    best[name] = Math.min(...Array.from({length: 60}, play));
}
assert.deepEqual(asked.ours, asked.hand);
console.log(JSON.stringify(best));
