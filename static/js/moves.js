// The ways to make a move: keys, swipes and buttons.
import { readBoard } from "./cells.js";
import { around } from "./dom.js";
import { bindKeys } from "./keys.js";
import { closeDialogs } from "./page.js";
import { bindSwipes } from "./swipe.js";

const KEYS = {
	up: ["ArrowUp", "KeyW", "KeyK"],
	down: ["ArrowDown", "KeyS", "KeyJ"],
	left: ["ArrowLeft", "KeyA", "KeyH"],
	right: ["ArrowRight", "KeyD", "KeyL"],
};

/** @param {(direction: string, event: KeyboardEvent) => void} command */
export function bindDirectionKeys(command) {
	const moves = Object.entries(KEYS).flatMap(([direction, codes]) =>
		codes.map((code) => [code, (/** @type {KeyboardEvent} */ event) => command(direction, event)]),
	);
	bindKeys({ ...Object.fromEntries(moves), KeyB: readBoard });
}

/** With very large text the page does not fit, and then only the board takes swipes. */
const pageScrolls = () => document.documentElement.scrollHeight > document.documentElement.clientHeight + 1;

/** @param {(name: string) => void} command */
export function bindMoves(command) {
	bindDirectionKeys((direction) => command(direction));
	bindSwipes(command, () => (pageScrolls() ? ".stage" : "html"));
	new ResizeObserver(() => document.body.toggleAttribute("data-scrolls", pageScrolls())).observe(
		document.body,
	);
	addEventListener("submit", (event) => {
		if (!around(event, '[action="/commands"]') || !(event.submitter instanceof HTMLButtonElement)) return;
		if (event.submitter.name !== "do") return;
		event.preventDefault();
		closeDialogs();
		command(event.submitter.value);
	});
}
