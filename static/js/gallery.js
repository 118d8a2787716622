// Keeps many small boards current, over one socket.
import "./sheet.js";
import { ring } from "./alarm.js";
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

/**
 * Loads a page in place of this one, and only once, as a second call would start a slow load over.
 * @param {string} address
 */
function go(address) {
	if (!reloading) location.replace(address);
	reloading = true;
}

/** Loads the gallery's page afresh. */
export function reload() {
	if (location.hash) location.reload();
	else go(gallery.dataset.page ?? location.href);
}

/**
 * Takes the members of an event to its next round, unless they have come back from there for this one's result.
 * @param {DOMStringMap | undefined} stage
 */
function follow(stage) {
	const looksBack = location.hash === "#result" && gallery.dataset.next;
	if (stage?.next && !looksBack && !playing) go(stage.next);
}

follow(gallery.dataset);

new Socket(gallery.dataset.gallery ?? "", receive, () => playing || showConnection(false));

/** @param {DocumentFragment} frame */
function receive(frame) {
	if (!playing) showConnection(true);
	const stage = frame.getElementById("phase")?.dataset;
	follow(stage);
	const ahead = stage ? PHASES.indexOf(stage.phase ?? "") - PHASES.indexOf(gallery.dataset.phase ?? "") : 0;
	if (stage && (ahead < 0 || (ahead === 0 && outdated(stage)))) return;
	if (ahead > 0 && !leaving) {
		leaving = true;
		const starts = gallery.dataset.phase === "waiting" && "entered" in gallery.dataset;
		const soundMs = starts ? ring() : 0;
		setTimeout(reload, playing ? LAST_LOOK_MS : soundMs);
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
