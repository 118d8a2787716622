// Keeps the banner of a racer's race current, on a page that has no player's socket.
import { childrenOf, find, parse } from "./dom.js";
import { update } from "./fragment.js";

const RETRY_MS = 3000;
const GONE = 4404; // the close code for a player who no longer exists

function connect() {
	const socket = new WebSocket(location.origin.replace("http", "ws") + find("[data-banner]").dataset.banner);
	socket.onmessage = (event) => childrenOf(parse(event.data)).forEach(update);
	socket.onclose = (event) => {
		if (event.code === GONE) find("#race-banner").replaceChildren();
		else setTimeout(connect, RETRY_MS * (1 + Math.random()));
	};
}

connect();
