// The player's page: what each key, swipe and button does.
import "./rank.js";
import "./timer.js";
import { assist, toggleAutoplay } from "./assist.js";
import { board } from "./board.js";
import { command } from "./commands.js";
import { find } from "./dom.js";
import { sendInPlace } from "./forms.js";
import { bindKeys } from "./keys.js";
import { bindMoves } from "./moves.js";
import { openDialog } from "./page.js";
import { setPosition } from "./position.js";

bindMoves(command);

/** @returns {HTMLElement | null} The button that carries on from a win or a loss. */
const nextStep = () => document.querySelector("#outcome .primary");

bindKeys({
	Enter: (event) => event.repeat || nextStep()?.click(),
	KeyZ: () => assist("undo"),
	KeyU: () => assist("undo"),
	KeyT: (event) => event.repeat || assist("hint"),
	KeyP: (event) => event.repeat || toggleAutoplay(),
	KeyR: (event) => event.repeat || restart(),
	KeyN: () => openDialog("new-dialog"),
	"?": () => openDialog("keys-dialog"),
});

function restart() {
	const atOnce = document.documentElement.dataset.restart === "on" && !("contest" in find("#mode").dataset);
	if (atOnce) command("new");
	else openDialog("new-dialog");
}

sendInPlace("#new-game", (form) => {
	setPosition("");
	find("details", form).removeAttribute("open");
	form.closest("dialog")?.close();
	focusBoard();
});

const newGame = /** @type {HTMLFormElement} */ (find("#new-game"));

// The dialog opens on the game at hand, which may have been started in another tab.
find("#new-dialog").addEventListener("opening", () => {
	newGame.rules.value = find("#mode").dataset.rules;
	newGame.size.value = board.dataset.size;
});

// It names the game that is shown, and asks if that is under way, whatever happens while it is open.
addEventListener("frame", () => {
	const underWay = "underway" in find("#mode").dataset;
	newGame.toggleAttribute("data-underway", underWay);
	newGame.asked.disabled = !underWay;
	if (newGame.game.value !== board.dataset.game) newGame.game.value = board.dataset.game;
});

const replaced = find("#replaced");

sendInPlace("#replace-link", (form) => {
	const fold = /** @type {HTMLDetailsElement} */ (form.closest("details"));
	fold.open = false;
	find("summary", fold).focus();
	replaced.textContent = replaced.dataset.text ?? "";
	replaced.scrollIntoView({ block: "nearest" });
});

find("#share-dialog").addEventListener("close", () => replaced.replaceChildren());
find("#replace-link").addEventListener("submit", () => replaced.replaceChildren());

let stopped = board.dataset.status !== "playing";

addEventListener("boardchange", () => {
	const wasStopped = stopped;
	stopped = board.dataset.status !== "playing";
	if (document.querySelector("dialog[open]")) return;
	if (stopped) nextStep()?.focus({ preventScroll: true });
	else if (wasStopped) focusBoard();
});

/** Hands a screen reader's keys back to the game, without drawing a ring round it. */
function focusBoard() {
	find("#surface").focus({ preventScroll: true, focusVisible: false });
}
