// Keeps many small boards current, over one socket.
import "./page.js";
import { childrenOf, find } from "./dom.js";
import { update } from "./fragment.js";
import { showConnection } from "./notice.js";
import { Socket } from "./socket.js";
import { patch } from "./tiles.js";

const LAST_LOOK_MS = 1800; // for a racer to see their last move, before the results

const gallery = find("[data-gallery]");
const playing = "socket" in gallery.dataset; // then that socket tells how the connection is
let leaving = false;

new Socket(gallery.dataset.gallery ?? "", receive, () => playing || showConnection(false));

/** @param {DocumentFragment} frame */
function receive(frame) {
	if (!playing) showConnection(true);
	const ahead = Number(frame.getElementById("phase")?.dataset.phase) - Number(gallery.dataset.phase);
	if (ahead < 0) return;
	if (ahead > 0 && !leaving) {
		leaving = true;
		setTimeout(() => location.replace(gallery.dataset.page ?? location.href), playing ? LAST_LOOK_MS : 0);
	}
	const action = document.activeElement?.closest("form")?.getAttribute("action");
	for (const fragment of childrenOf(frame)) {
		const small = fragment.id.startsWith("board-") && document.getElementById(fragment.id);
		if (small) patch(small, fragment);
		else update(fragment);
	}
	// A button that was drawn anew keeps the keyboard.
	if (action && document.activeElement === document.body) {
		const button = document.querySelector(`[action="${action}"] :is(button, a)`);
		if (button instanceof HTMLElement) button.focus({ preventScroll: true });
	}
}
