// The position field of a new game: it shows how its text is read, and counts only while it is unfolded.
import { around, find, parse } from "./dom.js";

const TYPING_MS = 250;

const field = /** @type {HTMLTextAreaElement} */ (find("#new-game textarea"));
const fold = /** @type {HTMLDetailsElement} */ (find("#new-game details"));

let timer = 0;

async function showReading() {
	const position = field.value;
	const answer = await fetch(`/position?${new URLSearchParams({ position })}`)
		.then(async (response) => parse(await response.text()).querySelector("#reading"))
		.catch(() => null);
	if (position !== field.value) return;
	const turning = document.activeElement?.matches("[data-turned]");
	find("#reading").replaceChildren(...(answer?.childNodes ?? []));
	find("#reading").scrollIntoView({ block: "nearest" });
	if (turning) find("#reading").querySelector("a")?.focus();
}

/** @param {string} text */
export function setPosition(text) {
	field.value = text;
	if (text) showReading();
	else find("#reading").replaceChildren();
}

field.addEventListener("input", () => {
	clearTimeout(timer);
	timer = setTimeout(showReading, TYPING_MS);
});

fold.addEventListener("click", (event) => {
	const turned = around(event, "[data-turned]")?.dataset.turned;
	if (!turned) return;
	event.preventDefault();
	setPosition(turned);
});

field.form?.addEventListener("formdata", ({ formData }) => fold.open || formData.delete("position"));
