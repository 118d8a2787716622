// A socket that comes back by itself, and never sends a command twice.
import { parse } from "./dom.js";
import { notify } from "./notice.js";

const ANSWER_MS = 4000; // a longer silence, with a question open, means a dead socket
const CONNECT_MS = 10000;
const IDLE_MS = 10000; // scripts cannot see the server's pings, so the page asks
const CLOCK_MS = 300;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 6000;
const GAME_MESSAGE = "\x01"; // the first byte of the message that names a game
const GONE = 4404; // the close code for a link or player that no longer exists

/** @typedef {{ name: string }} Command */

export class Socket {
	/** @type {Command[]} Sent and not yet answered, oldest first. */
	pending = [];
	online = false;
	/** @type {WebSocket | undefined} */
	#socket;
	#answered = 0;
	#failures = 0;
	#timer = 0;
	#opened = 0;
	#toldTime = 0;
	#toldGame = "";
	#url;
	#onFrame;
	#onDrop;

	/**
	 * @param {string} path
	 * @param {(frame: DocumentFragment) => void} onFrame
	 * @param {(unanswered: Command[]) => void} onDrop
	 */
	constructor(path, onFrame, onDrop) {
		// By the tab's name the server closes its earlier socket, with any keys that are stuck in it.
		const url = new URL(path, location.origin);
		url.searchParams.set("tab", Math.random().toString(36).slice(2));
		this.#url = url.href;
		this.#onFrame = onFrame;
		this.#onDrop = onDrop;
		document.addEventListener("visibilitychange", () => document.hidden || this.probe());
		for (const event of ["online", "offline", "pageshow"]) addEventListener(event, () => this.probe());
		addEventListener("pagehide", () => this.#close());
		this.#connect();
	}

	/**
	 * Sends a command at once, or reports false if the page is offline.
	 * @param {string} name
	 * @param {string} [game] The one that it is meant for.
	 * @returns {boolean}
	 */
	send(name, game = this.#toldGame) {
		if (!this.online) return false;
		if (this.pending.length === 0) this.#after(ANSWER_MS, () => this.#drop());
		this.pending.push({ name });
		this.#tellTime();
		if (game !== this.#toldGame) this.#socket?.send(new TextEncoder().encode(GAME_MESSAGE + game));
		this.#toldGame = game;
		this.#socket?.send(name);
		return true;
	}

	/** Finds out now whether the server is there. */
	probe() {
		if (!this.#socket) this.#connect();
		else if (this.pending.length === 0) this.send("ping");
	}

	/** Lets the server drop commands that are held up until this page has given up on them. */
	#tellTime() {
		const now = Date.now();
		if (Math.abs(now - this.#toldTime) < CLOCK_MS) return;
		this.#toldTime = now;
		const clock = new DataView(new ArrayBuffer(5));
		clock.setUint32(1, now - this.#opened);
		this.#socket?.send(clock);
	}

	#connect() {
		this.#socket = new WebSocket(this.#url.replace("http", "ws"));
		this.#socket.onmessage = (event) => this.#receive(parse(event.data));
		this.#socket.onclose = (event) => {
			if (event.code === GONE) return location.reload();
			if (!this.online) this.#askWhy();
			this.#drop();
		};
		this.#answered = this.#toldTime = 0;
		this.#toldGame = "";
		this.#after(CONNECT_MS, () => this.#drop());
	}

	/** @param {DocumentFragment} frame */
	#receive(frame) {
		const ack = Number(frame.querySelector("[data-ack]")?.getAttribute("data-ack") ?? this.#answered);
		this.pending.splice(0, ack - this.#answered);
		this.#answered = ack;
		this.#failures = 0;
		if (!this.online) this.#opened = Date.now();
		this.online = true;
		if (this.pending.length > 0) this.#after(ANSWER_MS, () => this.#drop());
		else this.#after(IDLE_MS, () => this.probe());
		this.#onFrame(frame);
	}

	#drop() {
		this.#onDrop(this.#close());
		const longest = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS);
		this.#after(longest * (0.3 + 0.7 * Math.random()), () => this.#connect());
	}

	/** @returns {Command[]} What was not answered. */
	#close() {
		clearTimeout(this.#timer);
		if (this.#socket) {
			this.#socket.onmessage = this.#socket.onclose = null;
			this.#socket.close();
		}
		this.#socket = undefined;
		this.online = false;
		return this.pending.splice(0);
	}

	/** Scripts cannot see why a socket was refused, but a plain request can. */
	async #askWhy() {
		const response = await fetch(this.#url).catch(() => undefined);
		if (response?.headers.has("Retry-After")) {
			notify(parse(await response.text()).querySelector(".reason")?.textContent ?? "");
		}
		if (!response?.headers.has("Live2048-Gone")) return;
		if (this.#opened) location.reload();
		else location.replace(this.#url); // a reload would end here again, so show the reason
	}

	/**
	 * Replaces the one thing that the socket waits for.
	 * @param {number} ms
	 * @param {() => void} action
	 */
	#after(ms, action) {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(action, ms);
	}
}
