// The messages beside the board.
import { find } from "./dom.js";

const NOTICE_MS = 5000;

let timer = 0;

/**
 * Shows text for a moment.
 * @param {string} text
 */
export function notify(text) {
	const notice = find("#notice");
	notice.textContent = text;
	clearTimeout(timer);
	timer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/**
 * Shows one of the page's own messages about the connection.
 * @param {"refused" | "dropped"} name
 */
export function warn(name) {
	notify(find("#connection").dataset[name] ?? "");
}

/** @param {boolean} online */
export function showConnection(online) {
	const state = online ? "online" : "offline";
	if (document.body.dataset.connection === state) return;
	document.body.dataset.connection = state;
	document.getElementById("cheers")?.replaceChildren(); // each connection begins with none
	const [connection, notice] = [find("#connection"), find("#notice")];
	connection.textContent = online ? "" : (connection.dataset.offline ?? "");
	if (online && notice.textContent === connection.dataset.refused) notice.replaceChildren();
}
