// The commands that make a game stop counting. The first one in a game asks.
import { board } from "./board.js";
import { command } from "./commands.js";
import { around, find } from "./dom.js";
import { notify } from "./notice.js";
import { openDialog } from "./page.js";

/**
 * Tells why the coach cannot help, if the game has stopped. The server is not asked:
 * the game may go on meanwhile, and the command would then mark it without a question.
 */
function refuseIfStopped() {
	const reason = document.querySelector("[data-stopped]")?.getAttribute("data-stopped");
	if (!reason || "contest" in find("#mode").dataset) return false;
	notify(reason);
	return true;
}

/** @param {string} name */
export function assist(name) {
	if (name === "hint" && refuseIfStopped()) return;
	const nothingToUndo = name === "undo" && board.dataset.moves === "0";
	if ("counts" in find("#mode").dataset && !nothingToUndo) openDialog(`${name}-dialog`);
	else command(name);
}

export function toggleAutoplay() {
	if ("autoplay" in find("#mode").dataset) command("stop");
	else if ("contest" in find("#mode").dataset)
		command("auto 1"); // the server says why not
	else if (!refuseIfStopped()) openDialog("autoplay-dialog");
}

// A question is about the game that it was asked in.
let game = board.dataset.game;
addEventListener("boardchange", () => {
	if (game === board.dataset.game) return;
	game = board.dataset.game;
	for (const dialog of document.querySelectorAll("dialog")) {
		if (dialog.matches("#undo-dialog, #hint-dialog, #autoplay-dialog")) dialog.close();
	}
});

addEventListener("frame", () => {
	const running = `auto ${find("#mode").dataset.autoplay}`;
	for (const button of find("#pace").querySelectorAll("button"))
		button.ariaPressed = String(button.value === running);
});

find("#stop").addEventListener("click", () => {
	command("stop");
	find("#surface").focus({ preventScroll: true }); // the button is about to go
});

addEventListener("click", (event) => {
	const name = around(event, "[data-assist]")?.dataset.assist;
	if (!name) return;
	event.preventDefault();
	assist(name);
});
