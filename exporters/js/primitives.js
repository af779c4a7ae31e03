// The few things that the engine cannot say portably.

// A map that inherits no names, such as `constructor`, and yet is as quick as any other object.
function Table() {}
Table.prototype = Object.create(null);

function toTable(entries) {
    return Object.assign(new Table(), entries);
}

function sortedKeys(table) {
    return Object.keys(table).filter((key) => table[key] !== undefined).sort();
}

function hasKeys(table) {
    for (const key in table) {
        if (table[key] !== undefined) return true;
    }
    return false;
}

function extendList(list, more) {
    for (const item of more) list.push(item);
}

function repeated(value, count) {
    return Array.from({length: count}, () => value);
}

// The result has the sign of the divisor.
function modulo(a, b) {
    const rest = a % b;
    return rest !== 0 && rest < 0 !== b < 0 ? rest + b : rest + 0;
}

function floorDivide(a, b) {
    const rest = a % b;
    const rough = (a - rest) / b - (rest !== 0 && rest < 0 !== b < 0 ? 1 : 0);
    const result = Math.floor(rough);
    return rough - result > 0.5 ? result + 1 : result + 0;
}

function isText(given) {
    return typeof given === "string";
}

function isBool(given) {
    return typeof given === "boolean";
}

function isTrue(given) {
    return Boolean(given);
}

function textIn(given) {
    return typeof given === "string" ? given : null;
}

function numberIn(given) {
    return typeof given === "number" ? given : isBool(given) || typeof given === "bigint" ? Number(given) : null;
}

function plainNumber(given, kind) {
    if (typeof given !== "number" || !(given > -1e9 && given < 1e9)) return null;
    return kind === "float" || (kind === "int" && Number.isInteger(given)) ? given : null;
}

// A save that was made in Lua cannot tell an empty list from an empty map.
function listIn(given) {
    if (Array.isArray(given) || given instanceof Set) return [...given];
    return typeof given === "object" && given !== null && Object.keys(given).length === 0 ? [] : null;
}

function mapIn(given) {
    if (typeof given !== "object" || given === null || (Array.isArray(given) && given.length > 0)) return null;
    return toTable(given instanceof Map ? Object.fromEntries(given) : given);
}

function whole(value) {
    return Number(value);
}

function describe(given) {
    if (typeof given === "string") return `'${given.slice(0, 58)}'`;
    if (given instanceof Error) return String(given);
    return Object(given) === given ? (Array.isArray(given) ? "an array" : "an object") : String(given);
}

// As C's %.14g, which rounds an exact tie to the even digit where JavaScript rounds it up.
function showNumber(number) {
    if (Number.isInteger(number) && Math.abs(number) < 1e14) return String(number);
    if (!Number.isFinite(number)) return Number.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
    const tie = /^(-?\d\.\d{12}[02468])50+(e.*)$/.exec(number.toExponential(40));
    const rounded = Number(tie ? tie[1] + tie[2] : number.toExponential(13));
    const size = Math.abs(rounded);
    return size >= 1e-4 && size < 1e14 ? String(rounded) : rounded.toExponential().replace(/([+-])(\d)$/, "$10$2");
}

function parseNumber(text) {
    return /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/.test(text) ? Number(text) : null;
}

function raiseTo(base, exponent) {
    return base ** exponent;
}

function squareRoot(number) {
    return Math.sqrt(number);
}

// The limit is in bytes of UTF-8.
function isLonger(text, limit) {
    return text.length * 3 > limit && new TextEncoder().encode(text).length > limit;
}

function split(text, separator) {
    return text.split(separator);
}

function hasMethod(host, name) {
    return typeof host[name] === "function";
}

function hasValue(host, name) {
    return name in host;
}

function callMethod(host, name, given) {
    return host[name](...given);
}

function getValue(host, name) {
    return host[name];
}

function setValue(host, name, value) {
    host[name] = value;
}

// The chart did something impossible. The whole step was undone and the character is still usable.
class Fault extends Error {
    constructor({chart, reason, site: {element, state, expression}}) {
        super(`${chart}${state ? `, in ${state}` : ""}: ${expression}: ${reason}`);
        Object.assign(this, {name: "Fault", chart, reason, element, state, expression});
    }
}

// A snapshot is damaged, too new, or another chart's.
class SnapshotError extends Error {
    constructor(message) {
        super(message);
        this.name = "SnapshotError";
    }
}

const ERRORS = {type: TypeError, name: TypeError, value: RangeError, choice: RangeError, snapshot: SnapshotError};

function report(failure) {
    if (failure.kind === "host") throw failure.error;
    throw failure.site === null ? new (ERRORS[failure.kind] ?? Error)(failure.reason) : new Fault(failure);
}
