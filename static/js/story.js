// A review's graph: pointing at it, or moving its slider, shows that board.
import "./sheet.js";
import { find } from "./dom.js";
import { Refusal, still } from "./stills.js";

const graph = find("#graph");
const slider = /** @type {HTMLInputElement} */ (find("[type=range]", graph));
const { chances: allChances = "", start = "", where = "", makes = "", failed = "", path } = graph.dataset;
const chances = allChances.split("|");

let pinned = false; // by a click, until the pointer comes back to the graph

/** Returns the words for the slider's move, and gives them to screen readers. */
function describe() {
	const move = slider.valueAsNumber;
	const place = move === 0 ? start : where.replace("#", move.toLocaleString(document.documentElement.lang));
	const chance = makes.replace("#", chances[move] ?? "");
	slider.setAttribute("aria-valuetext", `${place}. ${chance}`);
	return { move, place, chance };
}

async function show() {
	const { move, place, chance } = describe();
	find("#makes").textContent = chance;
	find("#shown a").setAttribute("href", `${path}?move=${move}`);
	find("#shown [name=move]").setAttribute("value", String(move));
	const frame = await still(move).catch((error) => (error instanceof Refusal && error.message) || failed);
	if (move !== slider.valueAsNumber) return;
	const refused = typeof frame === "string";
	find("#where").textContent = refused ? frame : place;
	const board = refused ? undefined : find("#board", frame.content);
	find("#board-shown").replaceChildren(...(board?.children ?? []));
	find("#board-shown").dataset.cells = board?.dataset.cells ?? "";
	find("#shown-cells").textContent = board?.dataset.cells?.replaceAll(",", " ").replaceAll("/", "; ") ?? "";
}

/** @param {PointerEvent} event */
function point(event) {
	const { left, width } = slider.getBoundingClientRect();
	const before = slider.value;
	slider.valueAsNumber = Math.round(((event.clientX - left) / width) * Number(slider.max));
	if (slider.value !== before) show();
}

slider.addEventListener("input", show);
slider.addEventListener("pointerenter", () => {
	pinned = false;
});
slider.addEventListener("pointerdown", (event) => {
	pinned = true;
	point(event);
});
slider.addEventListener("pointermove", (event) => {
	if (!pinned || event.buttons) point(event);
});
describe();
