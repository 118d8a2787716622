import { copyData } from "./dom.js";
import { notify } from "./notice.js";

/**
 * Applies a fragment that is not a board to the element that has its id.
 * @param {HTMLElement} fragment
 */
export function update(fragment) {
	if (fragment.id === "notice") return notify(fragment.textContent ?? "");
	// After an upgrade of the server, this page's scripts may not suit its frames.
	if (fragment.id === "build" && fragment.dataset.build !== document.documentElement.dataset.build) {
		return location.reload();
	}
	const element = document.getElementById(fragment.id);
	if (!element) return;
	if (element.id === "race-banner" && element.dataset.started !== fragment.dataset.started) alarm(fragment);
	copyData(element, fragment);
	// What is unchanged keeps its focus and its animations; speech is repeated.
	if (element.id === "said" || element.innerHTML !== fragment.innerHTML) {
		element.replaceChildren(...fragment.childNodes);
	}
}

/**
 * Tells a racer on another page that their race has started, or no longer does.
 * @param {HTMLElement} banner
 */
async function alarm(banner) {
	const text = "started" in banner.dataset ? banner.querySelector("span span")?.textContent : "";
	const { announce, ring } = await import("./alarm.js");
	announce(text ?? "");
	if (text) ring();
}
