// What every page does with scripts: dialogs, forms and copy buttons.
import "./settings.js";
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
	dialog.scrollTop = 0;
	retryPictures();
}

/** Asks again for the pictures that an outage has broken. */
function retryPictures() {
	for (const picture of document.querySelectorAll("dialog[open] img")) {
		if (!(picture instanceof HTMLImageElement) || !picture.complete || picture.naturalWidth > 0) continue;
		picture.replaceWith(picture.cloneNode());
	}
}

addEventListener("frame", retryPictures);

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

for (const time of document.querySelectorAll("time")) {
	const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
	time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
}
