// The menu's settings. Each is saved by itself, and reaches the browser's other pages at once.
import { around, find } from "./dom.js";

const PATIENCE_MS = 8000;
const PREFIX = "live2048.setting.";

const root = document.documentElement;
const form = document.forms.namedItem("settings");

/** The language that was last chosen, on any page. */
let language = root.lang;

/** @type {(name: string, value: string | null) => void} */
function show(name, value) {
	const field = form?.elements.namedItem(name);
	if (!field || value === null) return;
	if (name === "language") {
		language = value;
		followLanguage();
		return;
	}
	root.dataset[name] = value;
	if (field instanceof HTMLInputElement) field.checked = value === "on";
	else if (field instanceof RadioNodeList) field.value = value;
	for (const meta of document.querySelectorAll('[name="theme-color"]')) {
		if (name === "theme") meta.setAttribute("content", getComputedStyle(root).backgroundColor);
	}
	dispatchEvent(new Event("setting"));
}

/** @type {(name: string, value: string) => Promise<boolean>} */
function save(name, value) {
	const body = new URLSearchParams({ only: name, [name]: value });
	const signal = AbortSignal.timeout(PATIENCE_MS);
	return fetch("/settings", { method: "POST", body, redirect: "manual", keepalive: true, signal }).then(
		(response) => response.type === "opaqueredirect",
		() => false,
	);
}

form?.addEventListener("change", async ({ target }) => {
	const { name } = /** @type {HTMLInputElement} */ (target);
	const value = String(new FormData(form).get(name) ?? "off");
	if (name !== "language") show(name, value); // offline, it still holds for this page
	const saved = await save(name, value);
	find(".refusal", form).textContent = saved ? "" : (form.dataset.failed ?? "");
	if (name === "language" && !saved) {
		form.language.value = root.lang;
		return;
	}
	try {
		localStorage.setItem(PREFIX + name, value);
	} catch {}
	if (name !== "language") return;
	// Scripts keep the address at the place that is shown.
	if (hasOwnAddress()) location.reload();
	else location.assign(form.back.value);
});

/** Whether the page can be loaded again, which the answer to a form cannot. */
function hasOwnAddress() {
	return form !== null && new URL(form.back.value, location.href).pathname === location.pathname;
}

/** Loads the page in the language that another has chosen, once that loses nothing which the reader has entered. */
function followLanguage() {
	const fields = /** @type {NodeListOf<HTMLInputElement | HTMLTextAreaElement>} */ (
		document.querySelectorAll('textarea, [type="text"], [type="file"]')
	);
	const entered = () => [...fields].some((field) => field.offsetParent && field.value !== field.defaultValue);
	if (language !== root.lang && hasOwnAddress() && !entered()) location.reload();
}

addEventListener("close", followLanguage, true);

// "Saved." is about the form as it was sent.
addEventListener("input", (event) => around(event, "form")?.querySelector(".saved")?.remove());

addEventListener("storage", ({ key, newValue }) => show(key?.replace(PREFIX, "") ?? "", newValue));

addEventListener("pageshow", ({ persisted }) => {
	try {
		for (const name of persisted ? [...Object.keys(root.dataset), "language"] : [])
			show(name, localStorage.getItem(PREFIX + name));
	} catch {}
});
