import { around } from "./dom.js";

/**
 * Binds keys by where they are on the keyboard, so that any layout, case or
 * input method works. Fields and dialogs keep their keys, and so do shortcuts, but for Ctrl+Z, which counts as Z.
 * @param {Record<string, (event: KeyboardEvent) => void>} actions By event.code, "?" or "Redo".
 */
export function bindKeys(actions) {
	addEventListener("keydown", (event) => {
		// Held down, Enter would press one button after another, and so could end a game.
		if (event.repeat && event.key === "Enter" && !around(event, "textarea")) return event.preventDefault();
		if (document.querySelector("dialog[open]") || around(event, "input, textarea, select")) return;
		const action = actions[nameOf(event)];
		const pressesControl = /^(Enter| )$/.test(event.key) && around(event, "a, button, summary");
		if (!action || pressesControl) return;
		event.preventDefault();
		action(event);
	});
}

/** @type {(event: KeyboardEvent) => string} */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }) {
	if (altKey) return "";
	if (ctrlKey || metaKey) {
		// The system's Undo and Redo go by the letter, where the layout has Latin ones.
		const isZ = /^[a-z]$/i.test(key) ? /z/i.test(key) : code === "KeyZ";
		return isZ ? (shiftKey ? "Redo" : "KeyZ") : "";
	}
	if (key === "?" || (shiftKey && code === "Slash")) return "?";
	return /^(Arrow|Enter)/.test(key) ? key : code; // the number pad has these too
}
