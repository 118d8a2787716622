// Keeps the banner of a racer's race current, on a page that has no player's socket.
// A page that has no race and expects none keeps no line either, and asks again when the player comes back to it.
import { childrenOf, find, parse } from "./dom.js";
import { update } from "./fragment.js";
import { addressForTab, openPolling, openSocket, SOCKET_MS } from "./lines.js";

const RETRY_MS = 3000;

const url = addressForTab(find("[data-banner]").dataset.banner ?? "");
const listens = () =>
	"expected" in find("[data-banner]").dataset || find("#race-banner").childElementCount > 0;

/** @type {import("./lines.js").Line | undefined} */
let line;
let timer = 0;

function connect() {
	if (line) return;
	use(openSocket);
	timer = setTimeout(() => use(openPolling), SOCKET_MS);
}

/** @param {import("./lines.js").Opener} open */
function use(open) {
	hangUp();
	let heard = false;
	line = open(
		url,
		(html) => {
			heard = true;
			clearTimeout(timer);
			childrenOf(parse(html)).forEach(update);
			if (!listens()) hangUp();
		},
		(gone) => {
			hangUp();
			if (gone) find("#race-banner").replaceChildren();
			else if (open === openSocket && !heard) use(openPolling);
			else if (listens()) timer = setTimeout(connect, RETRY_MS * (1 + Math.random()));
		},
	);
}

function hangUp() {
	clearTimeout(timer);
	line?.close();
	line = undefined;
}

if (listens()) connect();
addEventListener("focus", connect);
addEventListener("pagehide", hangUp);
addEventListener("pageshow", (event) => event.persisted && connect());
document.addEventListener("visibilitychange", () => document.hidden || connect());
