// The frames of a replay, which the server renders a stretch at a time.
import { find, parse } from "./dom.js";

export const { path, stretch: movesInStretch } = find(".replay").dataset;

const PATIENCE_MS = 10000;
const KEPT = 32; // stretches

/** The server has answered, and its message says why it has no frames. */
export class Refusal extends Error {}

/** @type {Map<number, Promise<DocumentFragment>>} By number, the oldest first. */
const stretches = new Map();

/** @type {(move: number) => Promise<DocumentFragment>} */
function stretchWith(move) {
	const number = Math.floor(Math.max(move - 1, 0) / Number(movesInStretch));
	let stretch = stretches.get(number);
	if (!stretch) {
		const signal = AbortSignal.timeout(PATIENCE_MS);
		stretch = fetch(`${path}/frames?move=${move}`, { signal }).then(async (response) => {
			const answer = parse(await response.text());
			if (!response.ok) throw new Refusal(answer.querySelector(".reason")?.textContent ?? "");
			return answer;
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
