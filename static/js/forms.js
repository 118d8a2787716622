import { find, parse } from "./dom.js";
import { renewForms } from "./page.js";
import { deadline } from "./servertime.js";

const PATIENCE_MS = 8000;
const ANSWER_MS = 2000; // of that, what is kept for a form to be carried out and answered

/**
 * Sends a form of a dialog without leaving the page; the socket brings the result.
 * A refusal is shown in the form, beside what was typed.
 * @param {string} selector
 * @param {(form: HTMLFormElement) => void} onDone
 */
export function sendInPlace(selector, onDone) {
	const form = /** @type {HTMLFormElement} */ (find(selector));
	const dialog = /** @type {HTMLDialogElement} */ (form.closest("dialog"));
	const refusal = find(".refusal", form);
	dialog.addEventListener("close", () => refusal.replaceChildren());
	dialog.addEventListener("cancel", (event) => form.ariaBusy && event.preventDefault()); // without closedby
	form.addEventListener("submit", async (event) => {
		event.preventDefault();
		if (form.ariaBusy) return;
		showBusy(form, dialog, true);
		refusal.replaceChildren();
		const reason = await send(form);
		showBusy(form, dialog, false);
		renewForms();
		if (!reason) return onDone(form);
		if (!dialog.open) return;
		refusal.textContent = reason;
		refusal.scrollIntoView({ block: "center" });
	});
}

/**
 * A form that is on its way cannot be called back, so its dialog offers no Cancel until it is settled.
 * @type {(form: HTMLFormElement, dialog: HTMLDialogElement, busy: boolean) => void}
 */
function showBusy(form, dialog, busy) {
	form.ariaBusy = find("button", form).ariaDisabled = busy ? "true" : null;
	dialog.setAttribute("closedby", busy ? "none" : "any");
	for (const button of dialog.querySelectorAll("button")) {
		if (button.form?.method === "dialog") button.disabled = busy;
	}
}

/**
 * Resolves to the reason, if the form is refused or given up on. The server is
 * told when that will be, and does not carry the form out later.
 * @type {(form: HTMLFormElement) => Promise<string>}
 */
async function send(form) {
	const unanswered = find("#connection").dataset.unanswered ?? "";
	const signal = AbortSignal.timeout(PATIENCE_MS);
	const body = new FormData(form);
	body.set("until", deadline(PATIENCE_MS - ANSWER_MS));
	try {
		const response = await fetch(form.action, { method: "POST", body, redirect: "manual", signal });
		if (response.type === "opaqueredirect") return "";
		return parse(await response.text()).querySelector(".refusal, .reason")?.textContent || unanswered;
	} catch {
		return unanswered;
	}
}
