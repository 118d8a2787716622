// The replay page: which move is shown, and what each key and button does.
import "./sheet.js";
import { board } from "./board.js";
import { readBoard } from "./cells.js";
import { around, find, pause } from "./dom.js";
import { apply } from "./frame.js";
import { mistakeFrom, showJudgement } from "./judgement.js";
import { bindKeys } from "./keys.js";
import { prefetch, Refusal, still } from "./stills.js";

const LONGEST_WAIT_MS = 5000; // a break in the game is no break in its replay
const UNTIMED_MS = 250; // for records that hold no times
const SHORTEST_WAIT_MS = 4;
const LATE_MS = 20; // a move that is later than this is passed over, to keep the pace
const STALL_MS = 250; // of a longer delay, no more than this is made up for
const ALWAYS_DRAWN = 16; // one move in so many

const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const playButton = find("#play");
const last = Number(scrubber.max);

let wanted = Number(board.dataset.moves);
let seeking = false;
/** @type {object | null} Stands for the playback that is running. */
let playback = null;

/**
 * Shows a move. One request runs at a time, so a drag over a long game does not flood the line.
 * @param {number} move
 */
async function seek(move) {
	setPlaying(false);
	want(Math.max(0, Math.min(move, last)));
	if (seeking) return;
	seeking = true;
	for (let shown = -1; shown !== wanted; ) {
		shown = wanted;
		const frame = await load(shown);
		if (!frame || playback) break;
		draw(frame);
	}
	seeking = false;
}

/** Plays on from the move that is shown or, at the end, from the start. */
async function play() {
	setPlaying(true);
	const mine = playback;
	const first = wanted === last ? 0 : wanted + 1;
	let due = performance.now();
	for (let move = first; move <= last; move++) {
		prefetch(Math.min(move + 48, last));
		const frame = await load(move);
		if (!frame || playback !== mine) return;
		due = move === first ? performance.now() : Math.max(due + waitFor(frame), performance.now() - STALL_MS);
		const wait = due - performance.now();
		if (wait < -LATE_MS && move % ALWAYS_DRAWN !== 0 && move !== last) continue;
		await pause(wait);
		if (playback !== mine) return;
		if (move !== last) frame.content.querySelector("#said")?.remove(); // too fast to be spoken
		want(move);
		draw(frame);
	}
	setPlaying(false);
}

/** @type {(frame: HTMLTemplateElement) => number} */
function waitFor(frame) {
	const took = Math.min(Number(frame.dataset.took) || UNTIMED_MS, LONGEST_WAIT_MS);
	return Math.max(took / Number(speed.value), SHORTEST_WAIT_MS);
}

/** @param {number} move */
function want(move) {
	wanted = move;
	scrubber.value = String(move);
}

/** @type {(move: number) => Promise<HTMLTemplateElement | undefined>} */
async function load(move) {
	try {
		const frame = await still(move);
		find(".refusal").replaceChildren();
		return frame;
	} catch (error) {
		const reason = error instanceof Refusal && error.message;
		find(".refusal").textContent = reason || (find(".replay").dataset.failed ?? "");
		setPlaying(false);
		want(Number(board.dataset.moves));
		return undefined;
	}
}

let addressTimer = 0;

/**
 * Draws a frame, and points the links, the address and "play from here" at its move.
 * @param {HTMLTemplateElement} frame
 */
function draw(frame) {
	const { move, analysis } = frame.dataset;
	apply(frame.content);
	find('[action$="/practice"] button').setAttribute("value", String(move));
	find("#analyse").setAttribute("href", String(analysis));
	showJudgement(Number(move), playback !== null);
	const link = document.querySelector("#move-link");
	if (link instanceof HTMLAnchorElement) {
		link.search = `move=${move}`;
		link.textContent = link.href;
	}
	clearTimeout(addressTimer); // browsers limit how often the address may change
	addressTimer = setTimeout(() => history.replaceState(null, "", `?move=${move}`), 300);
}

/** @param {boolean} on */
function setPlaying(on) {
	playback = on ? {} : null;
	playButton.toggleAttribute("data-playing", on);
	playButton.ariaLabel = (on ? playButton.dataset.pause : playButton.dataset.play) ?? "";
}

function toggle() {
	if (playback) setPlaying(false);
	else play();
}

const steps = {
	first: () => seek(0),
	previous: () => seek(wanted - 1),
	next: () => seek(wanted + 1),
	last: () => seek(last),
	previousMistake: () => seek(mistakeFrom(wanted, -1) ?? wanted),
	nextMistake: () => seek(mistakeFrom(wanted, 1) ?? wanted),
};

/** @type {Record<string, () => void>} */
const keys = {
	Space: toggle,
	KeyB: readBoard,
	KeyP: steps.previousMistake,
	KeyN: steps.nextMistake,
	Home: steps.first,
	End: steps.last,
	ArrowLeft: steps.previous,
	ArrowRight: steps.next,
	ArrowUp: () => seek(wanted + 10),
	ArrowDown: () => seek(wanted - 10),
};

bindKeys(keys);

playButton.addEventListener("click", toggle);
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
scrubber.addEventListener("keydown", (event) => {
	const action = keys[event.code];
	if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
	event.preventDefault();
	action();
});
speed.addEventListener("change", () => playback && play());

addEventListener("click", (event) => {
	const { step, seek: move } = around(event, "[data-step], [data-seek]")?.dataset ?? {};
	if ((!step && !move) || event.ctrlKey || event.metaKey) return;
	event.preventDefault();
	if (step) steps[/** @type {keyof typeof steps} */ (step)]();
	else seek(Number(move));
	if (move) board.scrollIntoView({ block: "nearest" });
	// After a click, Space plays instead of pressing the same control again.
	if (event.detail > 0) find("#surface").focus({ preventScroll: true, focusVisible: false });
});

prefetch(wanted);
