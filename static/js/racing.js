// A racer's page.

import { secondsUntil } from "./clock.js";
import { command } from "./commands.js";
import { find } from "./dom.js";
import { reload } from "./gallery.js";
import { bindMoves } from "./moves.js";
import { closeDialogs } from "./page.js";

const LAST_LOOK_MS = 3000; // at one's own board, before the page of those who watch

const countdown = find("#countdown");

bindMoves((name) => countdown.hidden && command(name));

addEventListener("boardchange", () => {
	const results = document.querySelector("#outcome .primary");
	if (!(results instanceof HTMLElement)) return;
	closeDialogs(); // there is no game left to leave
	results.focus({ preventScroll: true });
	setTimeout(reload, LAST_LOOK_MS);
});

// Leaving a finished board brings the ordinary game back, as "Back to your game" does.
addEventListener("pagehide", () => {
	if (!document.querySelector("#outcome .primary")) return;
	const back = find("main").dataset.back ?? "";
	fetch(back, { method: "POST", redirect: "manual", keepalive: true }).catch(() => {});
});

function count() {
	const left = secondsUntil("starts");
	const text = left > 0 ? String(left) : (countdown.dataset.go ?? "");
	if (countdown.textContent !== text) countdown.textContent = find("#said").textContent = text;
	if (left > 0) setTimeout(count, 20);
	else countdown.hidden = true;
}

if (!countdown.hidden) count();
find("#surface").focus({ preventScroll: true, focusVisible: false });
