// The commands that make a game stop counting. The first one in a game asks.
import { board } from "./board.js";
import { command } from "./commands.js";
import { around, find } from "./dom.js";
import { openDialog } from "./page.js";

/** @param {string} name */
export function assist(name) {
	const nothingToUndo = name === "undo" && board.dataset.moves === "0";
	if ("counts" in find("#mode").dataset && !nothingToUndo) openDialog(`${name}-dialog`);
	else command(name);
}

addEventListener("click", (event) => {
	const name = around(event, "[data-assist]")?.dataset.assist;
	if (!name) return;
	event.preventDefault();
	assist(name);
});
