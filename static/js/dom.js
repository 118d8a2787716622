/**
 * Returns an element that the page is known to hold.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function find(selector, within = document) {
	const element = within.querySelector(selector);
	if (!(element instanceof HTMLElement)) throw new Error(`the page has no ${selector}`);
	return element;
}

/**
 * Returns the nearest match at or above an event's target.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function around(event, selector) {
	return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Makes the data attributes of one element those of another.
 * @param {HTMLElement} element
 * @param {HTMLElement} source
 */
export function copyData(element, source) {
	for (const name in element.dataset) {
		if (!(name in source.dataset)) delete element.dataset[name];
	}
	for (const name in source.dataset) {
		if (element.dataset[name] !== source.dataset[name]) element.dataset[name] = source.dataset[name];
	}
}

/**
 * @param {ParentNode} parent
 * @returns {HTMLElement[]}
 */
export function childrenOf(parent) {
	return [...parent.children].filter((child) => child instanceof HTMLElement);
}

/**
 * Parses HTML from the server.
 * @param {string} html
 * @returns {DocumentFragment}
 */
export function parse(html) {
	const template = document.createElement("template");
	template.innerHTML = html;
	return template.content;
}

/** Turns the page's times from UTC into the reader's own. */
export function showLocalTimes() {
	for (const time of document.querySelectorAll("time")) {
		/** @type {Intl.DateTimeFormatOptions} */
		const format = { dateStyle: "medium", timeStyle: "date" in time.dataset ? undefined : "short" };
		time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, format);
	}
}

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const PATIENCE_MS = 10000;

/**
 * Returns what the server has at an address or its reason for refusing, and neither if it cannot be reached.
 * A refusal is final unless the server is only busy.
 * @type {(address: string) => Promise<{ html?: DocumentFragment, reason?: string, final?: boolean }>}
 */
export async function fetchHTML(address) {
	try {
		const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) });
		const html = parse(await response.text());
		if (response.ok) return { html };
		const reason = html.querySelector(".reason")?.textContent ?? undefined;
		return { reason, final: !!reason && ![429, 503].includes(response.status) };
	} catch {
		return {};
	}
}
