import { find } from "./dom.js";

const CONFIRM_MS = 2000;

/**
 * Copies the text of the element that a button names, and says so on the button.
 * @param {HTMLElement} button
 */
export async function copy(button) {
	const source = find(`#${button.dataset.copy}`);
	const hidden = source.classList.contains("address");
	let copied = true;
	try {
		await navigator.clipboard.writeText(source.textContent ?? "");
	} catch {
		// Plain http has no clipboard API, but a selection can be copied.
		source.classList.remove("address"); // which a phone hides
		getSelection()?.selectAllChildren(source);
		copied = document.execCommand("copy");
	}
	if (copied && hidden) source.classList.add("address");
	const label = find("span", button);
	button.dataset.label ??= label.textContent ?? "";
	label.textContent = (copied ? button.dataset.copied : button.dataset.selected) ?? "";
	setTimeout(() => label.replaceChildren(button.dataset.label ?? ""), CONFIRM_MS);
}
