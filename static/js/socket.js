// A connection that comes back by itself, and never sends a command twice.
//
// It tries a websocket first, and plain requests if that fails or stays silent. Plain requests
// also find the end of an outage, as Firefox makes each socket wait for those that have failed.
// While they are in use, a socket is tried now and then, and takes over if it works.
import { childrenOf, parse } from "./dom.js";
import { addressForTab, openPolling, openSocket, SOCKET_MS } from "./lines.js";

const ANSWER_MS = 4000; // a longer silence, with a question open, means a dead line
const HINT_MS = 15000; // a hint may wait for the coach
const NO_NETWORK_MS = 1000; // the same without a network, when only a server on the device can answer
const CONNECT_MS = 10000;
const HURRY_MS = 500; // with a key waiting, a socket has this long before plain requests are tried too
const IDLE_MS = 10000; // scripts cannot see the server's pings, so the page asks
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 6000;
const LAST_TRIAL_MS = 60000;
const HELD_MS = 100; // a frame waits no longer than this for the screen

/** @typedef {{ name: string }} Command */

export class Socket {
	/** @type {Command[]} Sent and not yet answered, oldest first. */
	pending = [];
	online = false;

	/** @type {import("./lines.js").Line | undefined} */
	#line;
	/** @type {import("./lines.js").Line | undefined} A socket that has yet to send a frame. */
	#trial;
	/** @type {string[]} Frames that wait for the screen to show the last one. */
	#held = [];
	#holdTimer = 0;
	#answered = 0;
	#failures = 0;
	#trials = 0;
	#triedAt = 0;
	#timer = 0;
	#trialTimer = 0;
	#wasOnline = false;
	/** Whether the last frame came by a plain request. */
	#polled = false;
	#game = "";
	#url;
	#onFrame;
	#onDrop;

	/**
	 * @param {string} path
	 * @param {(frame: DocumentFragment) => void} onFrame
	 * @param {(unanswered: Command[]) => void} onDrop
	 */
	constructor(path, onFrame, onDrop) {
		this.#url = addressForTab(path);
		this.#onFrame = onFrame;
		this.#onDrop = onDrop;

		document.addEventListener("visibilitychange", () => document.hidden || this.probe());
		for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => this.probe());
		addEventListener("offline", () => this.online && this.#after(NO_NETWORK_MS, () => this.#drop()));
		addEventListener("pagehide", () => this.#close());
		this.#connect();
	}

	/**
	 * Sends a command at once, or reports false if the page is offline.
	 * @param {string} name
	 * @param {string} [game] The one that it is meant for.
	 * @returns {boolean}
	 */
	send(name, game = this.#game) {
		if (!this.online) return false;
		if (this.pending.push({ name }) === 1) this.#awaitAnswer();
		this.#game = game;
		this.#line?.send(name, game);
		return true;
	}

	/** Finds out now whether the server is there. */
	probe() {
		if (!this.#line && !this.#trial) this.#connect();
		else if (this.pending.length === 0) this.send("ping");
	}

	/** Cuts short the wait for a socket that may be blocked. */
	hurry() {
		if (this.#line || !this.#trial) return;
		this.#after(this.#triedAt + HURRY_MS - performance.now(), () => this.#poll());
	}

	#awaitAnswer() {
		this.#after(this.pending[0].name === "hint" ? HINT_MS : ANSWER_MS, () => this.#drop());
	}

	#connect() {
		if (this.#polled || this.#failures > 1) return this.#poll();
		this.#trySocket();
		this.#after(SOCKET_MS, () => this.#poll());
	}

	#trySocket() {
		const giveUp = () => {
			socket.close();
			this.#trial = undefined;
			if (!this.#line) this.#poll();
			else if (this.online) this.#trySocketLater();
		};
		const socket = openSocket(
			this.#url,
			(html) => {
				if (socket === this.#trial) {
					this.#draw();
					if (this.pending.length > 0) return giveUp();
					this.#trial = undefined;
					this.#polled = false;
					this.#use(socket);
				}
				this.#receive(html);
			},
			(gone) => (socket === this.#trial && !gone ? giveUp() : this.#end(gone)),
		);
		this.#trial = socket;
		this.#triedAt = performance.now();
	}

	#trySocketLater(ms = Math.min(1000 * (2 ** this.#trials++ - 1), LAST_TRIAL_MS)) {
		clearTimeout(this.#trialTimer);
		this.#trialTimer = setTimeout(() => this.#trySocket(), ms);
	}

	#poll() {
		const onFrame = (/** @type {string} */ html) => {
			if (!this.online && !this.#trial) this.#trySocketLater();
			this.#polled = true;
			this.#receive(html);
		};
		this.#use(openPolling(this.#url, onFrame, (gone) => this.#end(gone)));
		this.#after(CONNECT_MS, () => this.#drop());
		// A request may be stuck on an old connection that has died unseen. A socket always makes a new one.
		if (!this.#trial) this.#trySocketLater(SOCKET_MS);
	}

	/** @param {import("./lines.js").Line} line */
	#use(line) {
		this.#line?.close();
		this.#line = line;
		this.#answered = 0;
	}

	/**
	 * Draws at most one frame for each that the screen shows, so a slow device never falls behind.
	 * @param {string} html
	 */
	#receive(html) {
		this.#held.push(html);
		if (!this.#holdTimer || !this.online || document.hidden) this.#draw();
	}

	#draw() {
		if (this.#held.length === 0) return;
		const frame = merge(this.#held.splice(0));
		const release = () => {
			if (this.#holdTimer !== timer) return;
			this.#holdTimer = 0;
			this.#draw();
		};
		const timer = setTimeout(release, HELD_MS);
		this.#holdTimer = timer;
		requestAnimationFrame(release);

		const ack = Number(frame.querySelector("[data-ack]")?.getAttribute("data-ack") ?? this.#answered);
		this.pending.splice(0, ack - this.#answered);
		this.#answered = ack;
		this.#failures = 0;
		this.online = this.#wasOnline = true;
		if (this.pending.length > 0) this.#awaitAnswer();
		else this.#after(IDLE_MS, () => this.probe());
		this.#onFrame(frame);
	}

	/** @param {boolean} gone */
	#end(gone) {
		if (!gone) this.#drop();
		else if (this.#wasOnline || this.#trial) location.reload();
		else location.replace(this.#url); // a reload would end here again, so show the reason
	}

	#drop() {
		this.#onDrop(this.#close());
		const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
		this.#after(longest * (0.3 + 0.7 * Math.random()), () => this.#connect());
	}

	/** @returns {Command[]} What was not answered. */
	#close() {
		this.#draw();
		clearTimeout(this.#timer);
		clearTimeout(this.#trialTimer);
		this.#line?.close();
		this.#trial?.close();
		this.#line = this.#trial = undefined;
		this.#trials = 0;
		this.online = false;
		return this.pending.splice(0);
	}

	/**
	 * Replaces the one thing that the connection waits for.
	 * @param {number} ms
	 * @param {() => void} action
	 */
	#after(ms, action) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(action, ms);
	}
}

/**
 * Returns one frame with the newest of each fragment in some.
 * @type {(frames: string[]) => DocumentFragment}
 */
function merge(frames) {
	const frame = parse(frames.join(""));
	const seen = new Set();
	for (const fragment of childrenOf(frame).reverse()) {
		if (seen.has(fragment.id)) fragment.remove();
		seen.add(fragment.id);
	}
	return frame;
}
