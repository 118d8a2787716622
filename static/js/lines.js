// The two ways in which commands and frames travel: a websocket, and plain requests where that is blocked.
import { parse } from "./dom.js";
import { notify } from "./notice.js";
import { deadline, setServerTime } from "./servertime.js";

export const SOCKET_MS = 2500; // a socket that stays silent for longer is taken to be blocked
const CLOCK_MS = 300;
const LONGEST_SLEEP_MS = 120000; // the server has closed a socket that was silent for so long
const GAME_MESSAGE = "\x01"; // the first byte of the message that names a game
const GONE = 4404; // the close code for a link or player that no longer exists

export const LATE_MS = 3500; // a command that takes longer to arrive is not played
const BUSY_MS = 200; // between two requests while there is news
const QUIET_MS = 1000;
const MOST_COMMANDS = 64; // in one request

/**
 * @typedef {object} Line After close, it calls neither of its listeners.
 * @property {(name: string, game: string) => void} send
 * @property {() => void} close
 */

/** @typedef {(url: string, onFrame: (html: string) => void, onEnd: (gone: boolean) => void) => Line} Opener */

/**
 * Adds a name for this tab to a socket's path. By it the server tells the tab's plain requests from
 * others', and closes its earlier socket with any keys that are stuck in it.
 * @type {(path: string) => string}
 */
export function addressForTab(path) {
	const url = new URL(path, location.origin);
	url.searchParams.set("tab", Math.random().toString(36).slice(2));
	return url.href;
}

/**
 * Returns a clock that counts from 0. It may gain, which the server allows for, but does not
 * fall behind when the device sleeps or its date is set back.
 * @returns {() => number}
 */
function startClock() {
	let [total, awake, date] = [0, performance.now(), Date.now()];
	return () => {
		const [lastAwake, lastDate] = [awake, date];
		[awake, date] = [performance.now(), Date.now()];
		total += Math.max(awake - lastAwake, Math.min(date - lastDate, LONGEST_SLEEP_MS));
		return total;
	};
}

/** @type {Opener} */
export function openSocket(url, onFrame, onEnd) {
	const socket = new WebSocket(url.replace("http", "ws"));
	/** @type {(() => number) | undefined} */
	let sinceFirstFrame;
	let [toldTime, toldGame] = [-CLOCK_MS, ""];
	socket.onmessage = (event) => {
		sinceFirstFrame ??= startClock();
		onFrame(event.data);
	};
	socket.onclose = (event) => onEnd(event.code === GONE);

	/** Lets the server drop commands that are held up until this page has given up on them. */
	function tellTime() {
		const now = sinceFirstFrame?.() ?? 0;
		if (now - toldTime < CLOCK_MS) return;
		toldTime = now;
		const clock = new DataView(new ArrayBuffer(5));
		clock.setUint32(1, now);
		socket.send(clock);
	}

	return {
		send(name, game) {
			tellTime();
			if (game !== toldGame) socket.send(new TextEncoder().encode(GAME_MESSAGE + game));
			toldGame = game;
			socket.send(name);
		},
		close() {
			socket.onmessage = socket.onclose = null;
			socket.close();
		},
	};
}

/**
 * Sends one request at a time, which keeps commands and frames in their order.
 * @type {Opener}
 */
export function openPolling(url, onFrame, onEnd) {
	/** @type {{ name: string, game: string, until: string }[]} */
	const waiting = [];
	let serial = 1000 * Math.round(performance.now()); // well past that of any earlier line
	let [ack, open, served] = [0, true, false];
	let [wake, reason] = [() => {}, ""];
	const form = () => new URLSearchParams({ serial: String(++serial), ack: String(ack) });

	/** @returns {Promise<string[] | boolean>} The frames or, after a refusal, whether the subject is gone. */
	async function ask() {
		const [body, commands] = [form(), waiting.splice(0, MOST_COMMANDS)];
		if (commands[0]) body.set("until", commands[0].until);
		for (const { name, game } of commands) {
			body.append("do", name);
			body.append("game", game);
		}
		ack += commands.length;
		const response = await fetch(url, { method: "POST", body });
		if (response.ok) {
			const { now, player, frames } = await response.json();
			const pagesPlayer = document.querySelector('[name="player"]')?.getAttribute("value");
			if (pagesPlayer && pagesPlayer !== player) location.reload(); // another tab has signed in
			setServerTime(now);
			return frames;
		}
		if (response.headers.has("Retry-After")) {
			reason = parse(await response.text()).querySelector(".reason")?.textContent ?? "";
		}
		return response.headers.has("Live2048-Gone");
	}

	async function run() {
		while (open) {
			const frames = await ask().catch(() => false);
			if (typeof frames === "boolean") {
				served = false;
				if (open) onEnd(frames);
				if (reason) notify(reason); // last, as it says more than that the line has broken
				return;
			}
			served = true;
			for (const frame of frames) if (open) onFrame(frame);
			if (waiting.length > 0) continue;
			await new Promise((resolve) => {
				wake = () => resolve(undefined);
				setTimeout(wake, frames.length > 0 ? BUSY_MS : QUIET_MS);
			});
		}
	}
	run();

	return {
		send(name, game) {
			waiting.push({ name, game, until: deadline(LATE_MS) });
			wake();
		},
		close() {
			open = false;
			if (served) navigator.sendBeacon(url, new URLSearchParams(`${form()}&last=yes`));
		},
	};
}
