// The form that makes a race. A host who only watches gets other defaults, in the fields that they have not changed.
import { find } from "./dom.js";

const form = find("#new-race");

form.addEventListener("change", ({ target }) => {
	if (!(target instanceof HTMLElement)) return;
	delete target.dataset.watches;
	if (!(target instanceof HTMLInputElement) || target.name !== "host") return;
	for (const field of form.querySelectorAll("[data-watches]")) {
		if (!(field instanceof HTMLInputElement || field instanceof HTMLSelectElement)) continue;
		field.value = field.dataset[target.checked ? "watches" : "plays"] ?? field.value;
	}
});
