// The replay page: which move is shown, and what each key and button does.
import "./page.js";
import { board } from "./board.js";
import { readBoard } from "./cells.js";
import { around, find } from "./dom.js";
import { apply } from "./frame.js";
import { bindKeys } from "./keys.js";
import { prefetch, still } from "./stills.js";

const LONGEST_WAIT_MS = 5000; // a break in the game is no break in its replay
const UNTIMED_MS = 250; // for records that hold no times
const SHORTEST_WAIT_MS = 8;

const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const playButton = find("#play");
const last = Number(scrubber.max);

let wanted = Number(board.dataset.moves);
let playing = false;
let timer = 0;

/** @param {number} move */
async function show(move) {
	const target = Math.max(0, Math.min(move, last));
	wanted = target;
	scrubber.value = String(target);
	const frame = await load(target);
	if (!frame || wanted !== target) return;
	if (playing) frame.content.querySelector("#said")?.remove(); // too fast to be spoken
	apply(frame.content);
	point(target);
	if (playing) await waitForNext(target);
}

/** @param {number} move */
async function waitForNext(move) {
	if (move === last) return setPlaying(false);
	prefetch(Math.min(move + 48, last));
	const next = await load(move + 1);
	if (!next || !playing || wanted !== move) return;
	const wait = Math.min(Number(next.dataset.took) || UNTIMED_MS, LONGEST_WAIT_MS) / Number(speed.value);
	clearTimeout(timer);
	timer = setTimeout(() => show(move + 1), Math.max(wait, SHORTEST_WAIT_MS));
}

/** @type {(move: number) => Promise<HTMLTemplateElement | undefined>} */
async function load(move) {
	const frame = await still(move).catch(() => undefined);
	find(".refusal").textContent = frame ? "" : (find(".replay").dataset.failed ?? "");
	if (!frame) setPlaying(false);
	return frame;
}

let addressTimer = 0;

/**
 * Points the links, the address and "play from here" at a move.
 * @param {number} move
 */
function point(move) {
	find('[action$="/practice"] button').setAttribute("value", String(move));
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
	playing = on;
	clearTimeout(timer);
	playButton.toggleAttribute("data-playing", on);
	playButton.ariaLabel = (on ? playButton.dataset.pause : playButton.dataset.play) ?? "";
}

function toggle() {
	setPlaying(!playing);
	if (playing) show(wanted === last ? 0 : wanted + 1);
}

/** @param {number} move */
function seek(move) {
	setPlaying(false);
	show(move);
}

const steps = {
	first: () => seek(0),
	previous: () => seek(wanted - 1),
	next: () => seek(wanted + 1),
	last: () => seek(last),
};

bindKeys({
	Space: toggle,
	KeyB: readBoard,
	Home: steps.first,
	End: steps.last,
	ArrowLeft: steps.previous,
	ArrowRight: steps.next,
	ArrowUp: () => seek(wanted + 10),
	ArrowDown: () => seek(wanted - 10),
});

playButton.addEventListener("click", toggle);
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
scrubber.addEventListener("keydown", (event) => {
	if (event.code !== "Space") return;
	event.preventDefault();
	toggle();
});
speed.addEventListener("change", () => playing && waitForNext(wanted));

addEventListener("click", (event) => {
	const { step, seek: move } = around(event, "[data-step], [data-seek]")?.dataset ?? {};
	if ((!step && !move) || event.ctrlKey || event.metaKey) return;
	event.preventDefault();
	if (step) steps[/** @type {keyof typeof steps} */ (step)]();
	else seek(Number(move));
});

prefetch(wanted);
