// The analysis board and exercises: what each key, swipe and button does.
import "./sheet.js";
import { around, childrenOf, find } from "./dom.js";
import { isEditing, moveCursor } from "./editor.js";
import { bindKeys } from "./keys.js";
import { bindDirectionKeys } from "./moves.js";
import { control, press } from "./steps.js";
import { bindSwipes } from "./swipe.js";

bindDirectionKeys((direction, event) => {
	if (isEditing()) moveCursor(direction);
	else if (spots().length > 0) moveAmongSpots(/up|left/.test(direction) ? -1 : 1);
	else if (!event.repeat || !document.querySelector("#answers")) move(direction); // a held key is no second answer
});
bindSwipes(move, () => ".stage");

const READ_MS = 600; // a move that comes sooner after a wrong answer was made before that was seen
let drawnAt = -READ_MS;

/**
 * After a wrong answer, a move is the next try.
 * @param {string} direction
 */
function move(direction) {
	if (control("reset") && !find("#deck").ariaBusy) {
		if (performance.now() - drawnAt < READ_MS) return;
		press("reset");
	}
	press(direction);
}

/** @type {(name: string) => (event: KeyboardEvent) => void} */
const once = (name) => (event) => event.repeat || press(name);

bindKeys({
	Enter: once("next"),
	Digit2: () => place(0),
	Digit4: () => place(1),
	Numpad2: () => place(0),
	Numpad4: () => place(1),
	KeyE: once("edit"),
	KeyZ: () => press("back"),
	KeyU: () => press("back"),
	KeyY: () => press("forward"),
	Redo: () => press("forward"),
	Home: () => press("first"),
	End: () => press("last"),
});

/** The cells on which a new tile may be placed. Each has a link for a 2 and one for a 4. */
const spots = () => childrenOf(find("#spots")).filter((spot) => spot.matches(".halves"));

/** @param {number} way */
function moveAmongSpots(way) {
	const all = spots();
	const next = all.at((all.findIndex((spot) => spot.matches(":focus-within")) + way) % all.length);
	if (next) find("a", next).focus({ preventScroll: true });
}

/** @param {number} link */
function place(link) {
	const spot = spots().find((spot) => spot.matches(":focus-within"));
	if (spot) press(childrenOf(spot)[link]?.dataset.do ?? "");
}

addEventListener("click", (event) => {
	const chip = around(event, "#hint [data-side]");
	if (chip) press(chip.dataset.side ?? "");
	const link = around(event, "a[data-do], [formaction][data-do]");
	if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
	event.preventDefault();
	// A tap while the last is still unanswered is its second half.
	if (event.detail > 0 && around(event, "[data-turn]")?.dataset.turn && find("#deck").ariaBusy) return;
	press(link.dataset.do?.split(" ")[0] ?? "");
	if (link.closest("[data-once]")) find(".stage").scrollIntoView({ block: "nearest" });
});

addEventListener("frame", () => {
	drawnAt = performance.now();
	moveAmongSpots(1);
});
