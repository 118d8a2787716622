// Keeps many small boards current, over one socket.
import "./page.js";
import { childrenOf, find } from "./dom.js";
import { update } from "./fragment.js";
import { showConnection } from "./notice.js";
import { Socket } from "./socket.js";
import { patch } from "./tiles.js";

const PHASES = ["waiting", "running", "decided"];
const LAST_LOOK_MS = 1800; // for a racer to see their last move, before the results
const FEED_LAG_MS = 1500; // for how long frames may be older than the page

const gallery = find("[data-gallery]");
const playing = "socket" in gallery.dataset; // then that socket tells how the connection is
let leaving = false;
let reloading = false;
let outdatedTimer = 0;

/** Loads the gallery's page afresh, and only once, as a second call would start a slow load over. */
export function reload() {
	if (!reloading) location.replace(gallery.dataset.page ?? location.href);
	reloading = true;
}

new Socket(gallery.dataset.gallery ?? "", receive, () => playing || showConnection(false));

/** @param {DocumentFragment} frame */
function receive(frame) {
	if (!playing) showConnection(true);
	const stage = frame.getElementById("phase")?.dataset;
	const ahead = stage ? PHASES.indexOf(stage.phase ?? "") - PHASES.indexOf(gallery.dataset.phase ?? "") : 0;
	if (stage && (ahead < 0 || (ahead === 0 && outdated(stage)))) return;
	if (ahead > 0 && !leaving) {
		leaving = true;
		setTimeout(reload, playing ? LAST_LOOK_MS : 0);
	}
	const focused = selectorOf(document.activeElement);
	for (const fragment of childrenOf(frame)) {
		const small = fragment.id.startsWith("board-") && document.getElementById(fragment.id);
		if (small) patch(small, fragment);
		else update(fragment);
	}
	// A control that was drawn anew keeps the keyboard.
	if (focused && document.activeElement === document.body) {
		const control = document.querySelector(focused);
		if (control instanceof HTMLElement) control.focus({ preventScroll: true });
	}
}

/**
 * Loads the page again if the reader has been removed from its race, or has joined or left in
 * another tab, or if a name or a game has been taken out of the result.
 * @param {DOMStringMap} stage
 */
function outdated(stage) {
	if (stage.entered !== gallery.dataset.entered || stage.result !== gallery.dataset.result) {
		outdatedTimer ||= setTimeout(reload, FEED_LAG_MS);
		return true;
	}
	clearTimeout(outdatedTimer);
	outdatedTimer = 0;
	return false;
}

/** @type {(control: Element | null) => string} */
function selectorOf(control) {
	const [action, href] = [control?.closest("form")?.getAttribute("action"), control?.getAttribute("href")];
	if (action) return `[action="${action}"] :is(button, a)`;
	return href ? `[data-gallery] [href="${href}"]` : "";
}
