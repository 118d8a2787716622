// The effects. They animate transforms and opacity only, and nothing waits for them.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** Returns the share of their usual time that effects take. */
function pace() {
	const { motion } = document.documentElement.dataset;
	if (reduced.matches || motion === "off") return 0;
	return motion === "fast" ? 0.5 : 1;
}

/** @type {Record<string, string>} */
const LEANS = {
	up: "translateY(calc(-1 * var(--lean)))",
	down: "translateY(var(--lean))",
	left: "translateX(calc(-1 * var(--lean)))",
	right: "translateX(var(--lean))",
};

/** @type {Record<string, string>} */
const NUDGES = { up: "0 -1.2%", down: "0 1.2%", left: "-1.2% 0", right: "1.2% 0" };

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 * @param {number} [delay]
 * @returns {Animation}
 */
function play(element, keyframes, duration, delay = 0) {
	const timing = pace() ? { duration: duration * pace(), delay } : { duration: 0 };
	return element.animate(keyframes, { ...timing, easing: "ease-out", fill: "backwards" });
}

/** @type {(tile: Element, delay: number) => Animation} */
export const appear = (tile, delay) => play(tile, { scale: [0.3, 1], opacity: [0, 1] }, 160, delay);

/** @type {(tile: Element, delay: number) => Animation} */
export const pop = (tile, delay) =>
	play(tile, { scale: [1, 1, 1.16, 1], opacity: [0, 1, 1, 1], offset: [0, 0.001, 0.5, 1] }, 200, delay);

/** @type {(board: Element, direction: string) => Animation} */
export const nudge = (board, direction) =>
	play(board, { translate: ["0 0", NUDGES[direction] ?? "", "0 0"] }, 180);

/**
 * Shifts all tiles a little in a direction, or without one lets them back.
 * @type {(board: HTMLElement, direction?: string) => void}
 */
export function lean(board, direction = "") {
	const transform = (pace() && LEANS[direction]) || "";
	if (board.style.transform === transform) return;
	board.style.transform = transform;
	for (const shift of board.getAnimations()) shift.startTime ??= performance.now();
}

/** @type {(board: Element) => Animation[]} */
const slidesOn = (board) =>
	board
		.getAnimations({ subtree: true })
		.filter((a) => a instanceof CSSTransition && a.transitionProperty === "translate");

/**
 * Starts new slides from this moment. Left alone, they would stand still in their first frame.
 * @param {Element} board
 */
export function startSlides(board) {
	const now = performance.now();
	for (const slide of slidesOn(board)) slide.startTime ??= now;
}

/**
 * Returns the milliseconds until every tile has arrived.
 * @param {Element} board
 */
export function slideRemaining(board) {
	const left = slidesOn(board).map(
		(a) => Number(a.effect?.getTiming().duration) - Math.max(0, Number(a.currentTime)),
	);
	return Math.max(0, ...left);
}

/** @type {(score: Element, gain: number) => void} */
export function float(score, gain) {
	const label = document.createElement("span");
	label.className = "gain";
	label.ariaHidden = "true";
	label.textContent = `+${gain}`;
	score.parentElement?.querySelector(".gain")?.remove();
	score.after(label);
	play(label, { translate: ["0 0", "0 -90%"], opacity: [1, 1, 0] }, 700).onfinish = () => label.remove();
}
