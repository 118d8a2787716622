// The menu's settings. Each is saved by itself, and reaches the browser's other pages at once.
import { find } from "./dom.js";

const PATIENCE_MS = 8000;
const PREFIX = "live2048.setting.";

const root = document.documentElement;
const form = document.forms.namedItem("settings");

/** @type {(name: string, value: string | null) => void} */
function show(name, value) {
	if (!form || value === null) return;
	if (name === "theme") {
		root.dataset.theme = form.theme.value = value;
		for (const meta of document.querySelectorAll('[name="theme-color"]')) {
			meta.setAttribute("content", getComputedStyle(root).backgroundColor);
		}
	} else if (name === "arrows") {
		form.arrows.checked = root.toggleAttribute("data-arrows", value !== "");
	}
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
	const value = String(new FormData(form).get(name) ?? "");
	show(name, value); // offline, it still holds for this page
	const saved = await save(name, value);
	find(".refusal", form).textContent = saved ? "" : (form.dataset.failed ?? "");
	if (name !== "language") {
		try {
			localStorage.setItem(PREFIX + name, value);
		} catch {}
	} else if (!saved) {
		form.language.value = root.lang;
	} else if (new URL(form.back.value, location.href).pathname === location.pathname) {
		location.reload(); // scripts keep the address at the place that is shown
	} else {
		location.assign(form.back.value);
	}
});

addEventListener("storage", ({ key, newValue }) => show(key?.replace(PREFIX, "") ?? "", newValue));

addEventListener("pageshow", ({ persisted }) => {
	try {
		for (const name of persisted ? ["theme", "arrows"] : []) show(name, localStorage.getItem(PREFIX + name));
	} catch {}
});
