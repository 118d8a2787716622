// The frames of a replay, which the server renders a stretch at a time.
import { fetchHTML, find } from "./dom.js";

export const { path, stretch: movesInStretch } = find("[data-stretch]").dataset;

const KEPT = 32; // stretches

/** There are no frames. The message is the server's reason, or empty if it gave none. */
export class Refusal extends Error {}

/** @type {Map<number, Promise<DocumentFragment>>} By number, the oldest first. */
const stretches = new Map();

/** @type {(move: number) => Promise<DocumentFragment>} */
function stretchWith(move) {
	const number = Math.floor(Math.max(move - 1, 0) / Number(movesInStretch));
	let stretch = stretches.get(number);
	if (!stretch) {
		stretch = fetchHTML(`${path}/frames?move=${move}`).then(({ html, reason }) => {
			if (!html) throw new Refusal(reason);
			return html;
		});
		stretch.catch(() => stretches.delete(number));
		stretches.set(number, stretch);
		if (stretches.size > KEPT) stretches.delete(stretches.keys().next().value ?? 0);
	}
	return stretch;
}

/** @param {number} move */
export function prefetch(move) {
	stretchWith(move);
}

/**
 * Returns a copy of the frame after a move.
 * @param {number} move
 * @returns {Promise<HTMLTemplateElement>}
 */
export async function still(move) {
	const frame = find(`[data-move="${move}"]`, await stretchWith(move));
	return /** @type {HTMLTemplateElement} */ (frame.cloneNode(true));
}
