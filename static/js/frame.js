// Applies a frame of a game: each fragment in it updates the element that has its id.
import { board } from "./board.js";
import { fillCells } from "./cells.js";
import { childrenOf } from "./dom.js";
import { update } from "./fragment.js";
import { float } from "./motion.js";
import { patch } from "./tiles.js";

/**
 * @param {DocumentFragment} frame
 * @returns {boolean} Whether the board changed.
 */
export function apply(frame) {
	let changed = false;
	for (const fragment of childrenOf(frame)) {
		if (fragment.id === "board") changed = draw(fragment);
		else update(fragment);
	}
	return changed;
}

/** @type {(next: HTMLElement) => boolean} */
function draw(next) {
	const more = (/** @type {string} */ name) => Number(next.dataset[name]) - Number(board.dataset[name]);
	const oneMove = next.dataset.game === board.dataset.game && more("moves") === 1;
	const score = document.getElementById("score");
	if (score && oneMove && more("score") > 0) float(score, more("score"));
	if (!patch(board, next)) return false;
	fillCells();
	const hint = document.getElementById("hint");
	hint?.replaceChildren();
	hint?.removeAttribute("data-hint");
	document.getElementById("why")?.replaceChildren();
	return true;
}
