// The types that every chart shares.

/** The chart did something impossible. The whole step was undone and the character is still usable. */
export class Fault extends Error {
    private constructor();
    readonly chart: string;
    readonly state: string;
    /** The id of the state or arrow. */
    readonly element: string;
    readonly expression: string;
    readonly reason: string;
}

/** A snapshot is damaged, too new, or another chart's. */
export class SnapshotError extends Error {}

/** Plain data for `JSON.stringify`. It survives edits to the chart, and loads on every other target. */
export type Snapshot = {[field: string]: unknown};
export type Fields = {[field: string]: boolean | number | string | readonly string[] | undefined};

export interface Span {
    text: string;
    /** `italic`, `bold`, `colour=#rrggbb`, `size=N`, `speed=N`; or `pause`, perhaps with `seconds=N`. */
    styles: string[];
}

interface Words {
    id: string;
    /** Plain text. Give it to a page as `textContent`, never as HTML. */
    text: string;
    spans: Span[];
    tags: string[];
}

export interface Line extends Words {
    kind: "line";
    /** Null for narration. */
    speaker: string | null;
    expression: string | null;
}

export interface Choice extends Words {
    available: boolean;
    /** Why it is locked. */
    reason: string | null;
}

export interface Direction {
    kind: "direction";
    id: string;
    name: "background" | "show" | "hide" | "music" | "sound";
    args: string[];
    /** Null for `music stop`. */
    subject: string | null;
    attributes: string[];
    place: string | null;
}

export interface Command<Name = string, Args = unknown[]> {
    kind: "command";
    name: Name;
    args: Args;
}

export interface TaskCue<Name = string, Args = unknown[], Result = unknown> {
    kind: "task";
    name: Name;
    args: Args;
    task: Task<Result>;
}

export interface Broadcast {
    kind: "broadcast";
    name: "broadcast";
    args: [string, Fields];
    event: string;
    fields: Fields;
}

/** A command that takes time. An answer after the first, or after it was cancelled, only gives false. */
export interface Task<Result = void> {
    /** Aborted when the scene stops waiting. */
    readonly signal: AbortSignal;
    readonly cancelled: boolean;
    done(value: Result): boolean;
    fail(): boolean;
    onCancel(callback: () => void): void;
}

/** A promise answers the task when it settles. With none, call the task's `done` or `fail`. */
export type TaskAnswer<Result> = PromiseLike<Result> | void;

export interface Change {
    kind: "exit" | "transition" | "entry";
    id: string;
    name: string;
}

/** What any host may have. Cues that it does not take wait for `takeCues`. */
export interface Host {
    say?(line: Line): unknown;
    stageDirection?(direction: Direction): unknown;
    broadcast?(event: string, fields: Fields): unknown;
}

export interface ChartTypes {
    events: object;
    vars: object;
    settings: object;
    outputs: object;
    variant: string;
    command: unknown;
}

export interface Options<Types extends ChartTypes> {
    seed?: number;
    variant?: Types["variant"] | null;
    settings?: Partial<Types["settings"]>;
    /** One of `languages`, for the lines that it says as it starts too. */
    language?: string | null;
    /** For tests: what the first dice give, from 0 to 1. */
    rolls?: readonly number[];
}

export abstract class Character<Types extends ChartTypes = ChartTypes> {
    /** The names of the active innermost states. */
    readonly states: string[];
    readonly finished: boolean;
    /** A state's own variable is there while the state is active. */
    readonly vars: Types["vars"];
    /** Setting one overrides it for this character alone, until it is deleted. */
    readonly settings: Types["settings"];
    readonly outputs: Readonly<Types["outputs"]>;
    readonly variant: Types["variant"] | null;
    /** The line that a scene is waiting on. It was also given as a cue. */
    readonly currentLine: Line | null;
    readonly choices: Choice[];
    /** With the locked ones. */
    readonly allChoices: Choice[];
    /** The seconds until the menu times out. */
    readonly timeLeft: number | null;
    readonly languages: string[];
    /** One of `languages`, or null for the chart's own words. */
    language: string | null;

    /** True if an arrow took the event. `attack.melee` is also an `attack`. */
    send<Event extends keyof Types["events"]>(event: Event, fields?: Types["events"][Event]): boolean;
    send(event: `${string}.${string}`, fields?: Fields): boolean;
    /** What `send` would say, with the same dice. It changes nothing. */
    can<Event extends keyof Types["events"]>(event: Event, fields?: Types["events"][Event]): boolean;
    cannot<Event extends keyof Types["events"]>(event: Event, fields?: Types["events"][Event]): boolean;
    /** The events that would be taken now, and those for which it depends on their fields. */
    events(): string[];
    /** Takes a name at any level, or `Parent/Child`. */
    isIn(state: string): boolean;
    /** Lets seconds pass, and runs the ticks that fall in them. */
    advanceTime(seconds: number): void;
    tick(count?: number): void;
    /** Tries arrows with no trigger and renews the choices, without time passing. */
    refresh(choicesOnly?: boolean): void;
    /** Lets the scene go on. False if none is waiting on a line, or if it needs a choice. */
    nextLine(): boolean;
    /** Takes one of `choices`: given itself, its place in that list, or its id. */
    choose(choice: Choice | number | string): boolean;
    /** The cues that the host did not take, oldest first. Each is given once. */
    takeCues(): (Line | Direction | Broadcast | Types["command"])[];
    /** Tells of each change once its step has settled. Gives a function that stops it. */
    listen(callback: (change: Change) => unknown): () => void;
    /** Leaves every state, which runs exit actions and cancels tasks. */
    shutDown(): void;
    snapshot(): Snapshot;
    /** Starts keeping about the last `limit` inputs and host answers. 0 stops it. */
    record(limit?: number): void;
    /** Saved as JSON, it opens in Cuechart's simulator. */
    recording(): Snapshot | null;
    /** For tests: the next dice give these, from 0 to 1. With `repeat`, the last one stays. */
    forceRolls(fractions: readonly number[], repeat?: boolean): void;
}

/** Names those who hear a broadcast. Null is everyone. */
export type Audience = (sender: string, event: string, fields: Fields) => readonly string[] | null | undefined;

/** A cast of characters, of any charts, who share time and broadcasts. */
export class World {
    constructor(audience?: Audience | null);
    /** `make` restores one character, or gives null to leave it out. */
    static restore(
        data: unknown,
        make: (name: string, chart: string, snapshot: unknown) => Character<any> | null | undefined,
        audience?: Audience | null,
    ): World;
    /** In the order in which they were added. */
    readonly names: string[];
    /** Other charts know the character by its name, which is by default its chart's key. */
    add<Member extends Character<any>>(character: Member, name?: string): Member;
    remove(name: string): void;
    get(name: string): Character<any> | undefined;
    /** Sends an event to everyone. */
    send(event: string, fields?: Fields): void;
    /** A character who is only waiting costs nothing. */
    advanceTime(seconds: number): void;
    tick(count?: number): void;
    snapshot(): Snapshot;
}
