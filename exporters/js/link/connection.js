// The WebSocket to the editor, with a text frame of JSON to a message.

const WRONG = Object.freeze({wrong: true});
const ADDRESS = /[#&]cuechart=(\d{1,5})\.([0-9a-f]{64})(?![^&])/;
const STORAGE_KEY = "cuechart";
const LONGEST_RETRY = 30; // seconds between two tries

function wallClock() {
    return performance.now() / 1000;
}

function inHex(bytes) {
    return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The editor's port and secret. They leave the address bar, where they could be copied or seen.
function takeAddress() {
    let found = ADDRESS.exec(location.hash);
    if (found) {
        const rest = location.hash.replace(ADDRESS, "").replace(/^&/, "#");
        history.replaceState(history.state, "", location.href.split("#")[0] + rest);
    }
    try {
        if (found) sessionStorage.setItem(STORAGE_KEY, found[0]);
        else found = ADDRESS.exec(sessionStorage.getItem(STORAGE_KEY) ?? "");
    } catch {
        // A sandboxed frame has no storage, so it is attached only until it is loaded again.
    }
    const port = Number(found?.[1]);
    return port > 0 && port < 65536 ? {port, secret: found[2]} : null;
}

function onlyJson(_key, value) {
    if (typeof value === "bigint") return Number(value);
    return typeof value === "number" && !Number.isFinite(value) ? WRONG : value;
}

class Connection {
    // `wake` is called when there is something new for the link.
    constructor(wake) {
        this.wake = wake;
        this.address = null;
        this.socket = null;
        this.traffic = 0; // How many messages have been sent or taken.
        this.hangUp();
        this.hurry();
    }

    // The browser logs each refused connection, and a page cannot stop that. So the tries get rarer.
    dial() {
        if (this.address === null || wallClock() < this.nextTry) return 0;
        this.nextTry = wallClock() + this.wait;
        this.wait = Math.min(this.wait * 2, LONGEST_RETRY);
        const {port, secret} = this.address;
        try {
            this.socket = new WebSocket(`ws://127.0.0.1:${port}/`);
        } catch {
            return 0;
        }
        this.secret = secret;
        this.socket.onopen = () => this.unopened.splice(0).forEach((text) => this.socket.send(text));
        this.socket.onmessage = ({data}) => {
            this.incoming.push(data);
            this.wake();
        };
        this.socket.onclose = () => {
            this.problem = this.problem || "the connection is closed";
            this.wake();
        };
        return port;
    }

    // For when there is reason to think that an editor is there.
    hurry() {
        this.nextTry = 0;
        this.wait = 1;
    }

    hangUp() {
        if (this.socket !== null) {
            this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
            this.socket.close();
        }
        Object.assign(this, {socket: null, problem: "", incoming: [], unopened: [], signatures: new Map()});
    }

    unsent() {
        return this.socket?.bufferedAmount ?? 0;
    }

    send(message) {
        const text = JSON.stringify(message, onlyJson);
        this.traffic += 1;
        if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(text);
        else if (this.socket?.readyState === WebSocket.CONNECTING) this.unopened.push(text);
    }

    receive(limit) {
        if (this.incoming.length === 0) return null;
        const text = this.incoming.shift();
        this.traffic += 1;
        if (isText(text) && isLonger(text, limit)) return this.reject(`a message is longer than ${limit} bytes`);
        try {
            const message = JSON.parse(text);
            if (message !== null && typeof message === "object" && !Array.isArray(message)) return message;
        } catch {
            // It is rejected below.
        }
        return this.reject("a message is not a JSON object");
    }

    reject(problem) {
        Object.assign(this, {problem, incoming: []});
        return null;
    }

    nonce() {
        return inHex(crypto.getRandomValues(new Uint8Array(16)));
    }

    sign(text) {
        const {signatures} = this;
        if (!signatures.has(text)) {
            signatures.set(text, null);
            const encoder = new TextEncoder(), algorithm = {name: "HMAC", hash: "SHA-256"};
            crypto.subtle.importKey("raw", encoder.encode(this.secret), algorithm, false, ["sign"])
                .then((key) => crypto.subtle.sign("HMAC", key, encoder.encode(text)))
                .then((signature) => {
                    signatures.set(text, inHex(signature));
                    this.wake();
                });
        }
        return signatures.get(text);
    }
}
