// Takes a study from one state to the next. The server draws each, from its address alone.
import { board } from "./board.js";
import { find, parse } from "./dom.js";
import { apply } from "./frame.js";
import { renewForms } from "./page.js";
import { aim } from "./tiles.js";

const PATIENCE_MS = 10000;
const BLOCKED_MS = 2000;
const MOST_WAITING = 32; // a held key must not run on for long after it is let go

/** @typedef {() => Request | string | null | undefined} Step Returns what to fetch, once the steps before it are on the page. */

/** @type {Step[]} */
const waiting = [];

/** @param {Step} step */
export async function take(step) {
	if (waiting.length >= MOST_WAITING || waiting.push(step) > 1) return;
	for (; waiting[0]; waiting.shift()) {
		const address = waiting[0]();
		// Keys that were pressed ahead of a wrong move must not hide its answer.
		if (address && (!(await show(address)) || control("reset"))) waiting.length = 1;
	}
}

/** @type {(name: string) => HTMLElement | null} */
export const control = (name) => document.querySelector(`[data-do~="${name}"]`);

/**
 * Follows the link, or sends the button, that has a name. A move slides its tiles at once.
 * @param {string} name
 */
export function press(name) {
	take(() => {
		const link = control(name);
		const [address, action] = [link?.getAttribute("href"), link?.getAttribute("formaction")];
		const isMove = /^(up|down|left|right)$/.test(name) && document.querySelector("[data-asks]");
		if (isMove) aim(board, name);
		if (isMove && !address && !action) tell(find(".study").dataset.blocked, BLOCKED_MS);
		if (action) return new Request(action, { method: "POST" });
		if (!address || !link?.hasAttribute("data-leaves")) return address;
		location.assign(address);
		return undefined;
	});
}

let troubleTimer = 0;

/** @type {(text?: string, ms?: number) => void} Shows words over the board, until the next step or for a time. */
function tell(text = "", ms = 0) {
	clearTimeout(troubleTimer);
	find("#trouble").textContent = text;
	if (ms) troubleTimer = setTimeout(tell, ms);
}

/**
 * @param {Request | string} address
 * @returns {Promise<boolean>} Whether it could be shown.
 */
async function show(address) {
	const deck = find("#deck");
	deck.ariaBusy = "true";
	const frame = await fetch(address, {
		headers: { "Live2048-Frame": "1" },
		signal: AbortSignal.timeout(PATIENCE_MS),
	})
		.then(async (response) => {
			const page = parse(await response.text());
			if (response.ok && response.redirected && !page.querySelector("#deck")) location.assign(response.url);
			return page;
		})
		.catch(() => undefined);
	deck.ariaBusy = null;
	if (!frame?.querySelector("#deck")) {
		aim(board);
		tell(frame?.querySelector(".reason")?.textContent ?? find(".study").dataset.failed);
		return false;
	}
	const [focused, left] = [document.activeElement, deck.dataset.address ?? ""];
	tell();
	if (!apply(frame)) aim(board);
	document.title = find("#lead").dataset.title ?? "";
	renewForms();
	if (focused instanceof HTMLElement && !focused.isConnected) refocus(focused);
	showAddress(left, deck.dataset.address ?? "");
	dispatchEvent(new Event("frame"));
	return true;
}

let addressTimer = 0;

/** @type {(left: string, address: string) => void} */
function showAddress(left, address) {
	clearTimeout(addressTimer); // browsers limit how often the address may change
	if (left.includes("&from=") && !address.includes("&from=") && !goingBack) {
		history.replaceState(null, "", left); // so that Back brings back the line that has ended
		history.pushState(null, "", address);
	} else {
		addressTimer = setTimeout(() => history.replaceState(null, "", address), 300);
	}
	goingBack = false;
}

let goingBack = false;

addEventListener("popstate", () => {
	const address = location.href;
	clearTimeout(addressTimer);
	take(() => {
		goingBack = true;
		return address;
	});
});

/**
 * Gives the focus to the control that has taken the place of one. If that is
 * marked data-once, Enter must not press it again, and the board gets the focus.
 * @param {HTMLElement} gone
 */
function refocus(gone) {
	const twin = control(gone.dataset.do?.split(" ")[0] ?? "");
	if (twin && !twin.closest("[data-once]")) twin.focus({ preventScroll: true });
	else find("#surface").focus({ preventScroll: true, focusVisible: false });
}
