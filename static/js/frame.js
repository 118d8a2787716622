// Applies a frame: each fragment in it updates the element that has its id.
import { board, patch } from "./board.js";
import { fillCells } from "./cells.js";
import { childrenOf, copyData, find } from "./dom.js";
import { float } from "./motion.js";
import { notify } from "./notice.js";

/**
 * @param {DocumentFragment} frame
 * @returns {boolean} Whether the board changed.
 */
export function apply(frame) {
	let changed = false;
	for (const fragment of childrenOf(frame)) {
		if (fragment.id === "board") changed = draw(fragment);
		else if (fragment.id === "notice") notify(fragment.textContent ?? "");
		else if (fragment.id === "build") reloadUnless(fragment.dataset.build);
		else update(fragment);
	}
	return changed;
}

/** @type {(next: HTMLElement) => boolean} */
function draw(next) {
	const gain = Number(next.dataset.score) - Number(board.dataset.score);
	if (gain > 0 && next.dataset.game === board.dataset.game) float(find("#score"), gain);
	const changed = patch(next);
	if (changed) {
		fillCells();
		clearHint();
	}
	return changed;
}

function clearHint() {
	const hint = document.getElementById("hint");
	hint?.replaceChildren();
	hint?.removeAttribute("data-hint");
}

/** @type {(fragment: HTMLElement) => void} */
function update(fragment) {
	const element = document.getElementById(fragment.id);
	if (!element) return;
	copyData(element, fragment);
	// What is unchanged keeps its focus and its animations; speech is repeated.
	if (element.id === "said" || element.innerHTML !== fragment.innerHTML) {
		element.replaceChildren(...fragment.childNodes);
	}
}

/**
 * After an upgrade of the server, this page's scripts may not suit its frames.
 * @param {string | undefined} build
 */
function reloadUnless(build) {
	if (build !== document.documentElement.dataset.build) location.reload();
}
