// What every page does with scripts: dialogs, forms and copy buttons.
import "./filter.js";
import "./settings.js";
import "./taps.js";
import { copy } from "./copy.js";
import { around, find, showLocalTimes } from "./dom.js";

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

if (document.querySelector("#bare-choices")) import("./sharing.js");
if (document.querySelector("#new-game #reading")) import("./position.js");

// What closedby does, for the browsers that lack it. A drag that only ends outside is no tap there.
if (!("closedBy" in HTMLDialogElement.prototype)) {
	/** @type {(event: MouseEvent) => HTMLDialogElement | undefined} */
	const missed = ({ target, clientX: x, clientY: y }) => {
		if (!(target instanceof HTMLDialogElement)) return undefined;
		const { left, right, top, bottom } = target.getBoundingClientRect();
		return x < left || x > right || y < top || y > bottom ? target : undefined;
	};
	let beganOutside = false;
	for (const dialog of document.querySelectorAll("dialog")) {
		dialog.addEventListener("pointerdown", (event) => {
			beganOutside = missed(event) !== undefined;
		});
		dialog.addEventListener("click", (event) => {
			if (beganOutside && dialog.getAttribute("closedby") === "any") missed(event)?.close();
		});
	}
}

addEventListener("click", (event) => {
	const dialog = around(event, "[data-dialog]")?.dataset.dialog;
	if (dialog) {
		event.preventDefault();
		openDialog(dialog);
	}
	const copyButton = around(event, "[data-copy]");
	if (copyButton) copy(copyButton);
});

showLocalTimes();

// Browsers have service workers only on https and localhost. Without one, they show their own page when offline.
const { lang, dataset } = document.documentElement;
addEventListener("load", () =>
	navigator.serviceWorker?.register(`/worker.js?${dataset.build}-${lang}-${dataset.theme}`).catch(() => {}),
);
