import { find, parse } from "./dom.js";

/**
 * Sends a form without leaving the page; the socket brings the result. A
 * refusal is shown in the form, beside what was typed.
 * @param {string} selector
 * @param {(form: HTMLFormElement) => void} onDone
 */
export function sendInPlace(selector, onDone) {
	const form = /** @type {HTMLFormElement} */ (find(selector));
	const refusal = find(".refusal", form);
	form.addEventListener("submit", async (event) => {
		event.preventDefault();
		if (form.ariaBusy) return;
		form.ariaBusy = "true";
		refusal.textContent = await send(form);
		form.ariaBusy = null;
		if (refusal.textContent) refusal.scrollIntoView({ block: "center" });
		else onDone(form);
	});
}

/** @type {(form: HTMLFormElement) => Promise<string>} Resolves to the reason, if the form is refused. */
async function send(form) {
	const offline = find("#connection").dataset.offline ?? "";
	try {
		const signal = AbortSignal.timeout(8000);
		const response = await fetch(form.action, {
			method: "POST",
			body: new FormData(form),
			redirect: "manual",
			signal,
		});
		if (response.type === "opaqueredirect") return "";
		return parse(await response.text()).querySelector(".refusal, .reason")?.textContent || offline;
	} catch {
		return offline;
	}
}
