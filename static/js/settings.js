// The menu's settings. Each is saved by itself, and reaches the browser's other pages at once.
import { find } from "./dom.js";

const PATIENCE_MS = 8000;
const PREFIX = "live2048.setting.";

const root = document.documentElement;
const form = document.forms.namedItem("settings");

/** @type {(name: string, value: string | null) => void} */
function show(name, value) {
	const field = form?.elements.namedItem(name);
	if (!field || value === null || name === "language") return;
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
		for (const name of persisted ? Object.keys(root.dataset) : [])
			show(name, localStorage.getItem(PREFIX + name));
	} catch {}
});
