// What every page does with scripts: dialogs, forms, settings and copy buttons.
import { copy } from "./copy.js";
import { around, find } from "./dom.js";

export function closeDialogs() {
	for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} id */
export function openDialog(id) {
	const dialog = /** @type {HTMLDialogElement} */ (find(`#${id}`));
	closeDialogs();
	dialog.dispatchEvent(new Event("opening"));
	dialog.showModal();
}

/** Lets the page's forms be sent anew, rather than be taken for those that it has sent already. */
export function renewForms() {
	const once = crypto.getRandomValues(new Uint32Array(4)).join("-");
	for (const field of document.querySelectorAll('[name="once"]')) field.setAttribute("value", once);
}

addEventListener("pageshow", (event) => event.persisted && renewForms());

if (document.querySelector("[data-banner]")) import("./banner.js");

addEventListener("click", (event) => {
	const dialog = around(event, "[data-dialog]")?.dataset.dialog;
	if (dialog) {
		event.preventDefault();
		openDialog(dialog);
	}
	const copyButton = around(event, "[data-copy]");
	if (copyButton) copy(copyButton);
});

addEventListener("change", async (event) => {
	const form = around(event, "#settings");
	if (!(form instanceof HTMLFormElement)) return;
	const choices = new FormData(form);
	const root = document.documentElement;
	if (choices.get("language") !== root.lang) return form.submit();
	root.dataset.theme = String(choices.get("theme"));
	for (const meta of document.querySelectorAll('[name="theme-color"]')) {
		meta.setAttribute("content", getComputedStyle(root).backgroundColor);
	}
	root.toggleAttribute("data-arrows", choices.has("arrows"));
	// Offline, the choice still holds for this page.
	await fetch(form.action, { method: "POST", body: choices, redirect: "manual", keepalive: true }).catch(
		() => {},
	);
});

for (const time of document.querySelectorAll("time")) {
	const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
	time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
}
