// Keeps the banner of a racer's race current, on a page that has no player's socket.
// A page without a race keeps no socket either, and asks again when the player comes back to it.
import { childrenOf, find, parse } from "./dom.js";
import { update } from "./fragment.js";

const RETRY_MS = 3000;
const GONE = 4404; // the close code for a player who no longer exists

let connected = false;
const showsRace = () => find("#race-banner").childElementCount > 0;

function connect() {
	if (connected) return;
	connected = true;
	const socket = new WebSocket(location.origin.replace("http", "ws") + find("[data-banner]").dataset.banner);
	socket.onmessage = (event) => {
		childrenOf(parse(event.data)).forEach(update);
		if (!showsRace()) socket.close();
	};
	socket.onclose = (event) => {
		connected = false;
		if (event.code === GONE) find("#race-banner").replaceChildren();
		if (showsRace()) setTimeout(connect, RETRY_MS * (1 + Math.random()));
	};
}

if (showsRace()) connect();
addEventListener("focus", connect);
addEventListener("pageshow", (event) => event.persisted && connect());
document.addEventListener("visibilitychange", () => document.hidden || connect());
