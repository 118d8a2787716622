import { find, parse } from "./dom.js";
import { renewForms } from "./page.js";
import { serverTime, setServerTime } from "./servertime.js";

const PATIENCE_MS = 8000;
const ANSWER_MS = 2000; // of that, what is kept for a form to be carried out and answered

/**
 * Sends a form of a dialog without leaving the page; the socket brings the result.
 * A refusal is shown in the form, beside what was typed. Closing the dialog calls it off.
 * @param {string} selector
 * @param {(form: HTMLFormElement) => void} onDone
 */
export function sendInPlace(selector, onDone) {
	const form = /** @type {HTMLFormElement} */ (find(selector));
	const refusal = find(".refusal", form);
	/** @type {AbortController | undefined} */
	let sending;
	form.closest("dialog")?.addEventListener("close", () => {
		sending?.abort();
		refusal.replaceChildren();
	});
	form.addEventListener("submit", async (event) => {
		event.preventDefault();
		if (sending) return;
		sending = new AbortController();
		form.ariaBusy = "true";
		refusal.replaceChildren();
		const reason = await send(form, sending);
		form.ariaBusy = null;
		sending = undefined;
		renewForms();
		if (!reason) return onDone(form);
		if (!form.closest("dialog")?.open) return;
		refusal.textContent = reason;
		refusal.scrollIntoView({ block: "center" });
	});
}

/**
 * Resolves to the reason, if the form is refused or given up on. The server is
 * told when that will be, and does not carry the form out later.
 * @type {(form: HTMLFormElement, sending: AbortController) => Promise<string>}
 */
async function send(form, sending) {
	const unanswered = find("#connection").dataset.unanswered ?? "";
	const timer = setTimeout(() => sending.abort(), PATIENCE_MS);
	const body = new FormData(form);
	body.set("until", String(Math.round(serverTime() + PATIENCE_MS - ANSWER_MS)));
	try {
		const response = await fetch(form.action, {
			method: "POST",
			body,
			redirect: "manual",
			signal: sending.signal,
		});
		if (response.type === "opaqueredirect") return "";
		const page = await response.text();
		setServerTime(/ data-now="(\d+)"/.exec(page)?.[1], 0); // the device's clock may have been set since
		return parse(page).querySelector(".refusal, .reason")?.textContent || unanswered;
	} catch {
		return unanswered;
	} finally {
		clearTimeout(timer);
	}
}
