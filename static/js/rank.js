// Fills in where the player of a game that has stopped stands.
import { board } from "./board.js";
import { fetchHTML } from "./dom.js";

/** @type {{ game?: string, answer?: ReturnType<typeof fetchHTML> }} */
let rank = {};

// The scorecard is drawn anew whenever the audience changes, and then gets the same answer.
addEventListener("frame", async () => {
	const line = document.querySelector("#rank");
	if (!line) rank = {};
	if (!line?.querySelector(".unscripted")) return;
	const { game } = board.dataset;
	if (rank.game !== game) rank = { game, answer: fetchHTML(`/games/${game}/rank`) };
	const answer = (await rank.answer)?.html;
	if (answer) line.replaceChildren(answer.cloneNode(true));
	else rank = {};
});
