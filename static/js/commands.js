// The way of a command: out at once, and on the board before its answer.
import { board } from "./board.js";
import { find } from "./dom.js";
import { apply } from "./frame.js";
import { LATE_MS } from "./lines.js";
import { lean } from "./motion.js";
import { showConnection, warn } from "./notice.js";
import { Socket } from "./socket.js";
import { aim } from "./tiles.js";

/** @type {{ name: string, at: number }[] | undefined} Keys pressed before that connection. */
let early = [];
/** @type {import("./socket.js").Command | undefined} The command that the tiles show. */
let aimed;
/** @type {string[]} Keys for a new game that has yet to arrive. */
const ahead = [];

const socket = new Socket(find("main").dataset.socket ?? "", receive, drop);

/** @param {string} name */
export function command(name) {
	if (early) {
		if (early.push({ name, at: performance.now() }) > 1) return;
		aim(board, name);
		socket.hurry();
	} else if (awaitsNewGame()) {
		ahead.push(name);
	} else if (socket.send(name, board.dataset.game)) {
		aimNext(false);
	} else {
		warn("refused");
	}
}

/** @param {DocumentFragment} frame */
function receive(frame) {
	showConnection(true);
	const changed = apply(frame);
	if (early) sendEarly(early, changed);
	if (ahead.length > 0 && !awaitsNewGame()) sendAhead();
	aimNext(changed);
	if (changed) dispatchEvent(new Event("boardchange"));
	dispatchEvent(new Event("frame"));
}

/**
 * Sends the keys that beat the first frame, if the player saw the true board and they are fresh.
 * @param {{ name: string, at: number }[]} keys
 * @param {boolean} changed
 */
function sendEarly(keys, changed) {
	early = undefined;
	if (keys.some((key) => changed || performance.now() - key.at > LATE_MS)) {
		aim(board);
		warn("dropped");
		return;
	}
	for (const key of keys) socket.send(key.name, board.dataset.game);
	aimed = socket.pending[0];
}

const awaitsNewGame = () => socket.pending.some(({ name }) => name === "new");

/** Plays them only on a fresh deal, as "new" can also lead back to a game under way. */
function sendAhead() {
	for (const name of ahead.splice(0)) {
		if (board.dataset.moves === "0") command(name);
	}
}

/** @param {import("./socket.js").Command[]} unanswered */
function drop(unanswered) {
	ahead.length = 0;
	showConnection(false);
	if (early?.length || unanswered.some(isPlayed)) warn("dropped");
	early = undefined;
	aimNext(true);
}

/**
 * Shows the oldest unanswered command. Those behind it get their turn when its answer arrives,
 * and until then the tiles lean the way of the newest.
 * @param {boolean} again Whether to do so even if it was shown, on an earlier board.
 */
function aimNext(again) {
	const [next, ...behind] = socket.pending.filter(isPlayed);
	lean(board, behind.at(-1)?.name);
	if (next === aimed && !again) return;
	aimed = next;
	aim(board, next?.name);
}

/** @type {(command: import("./socket.js").Command) => boolean} */
const isPlayed = ({ name }) => name !== "ping";
