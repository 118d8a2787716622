// A list's filter applies as it is chosen, and keeps the focus.
import { fetchHTML, find, showLocalTimes } from "./dom.js";

const form = document.querySelector("form.filter");
let wanted = "";

if (form instanceof HTMLFormElement) {
	form.addEventListener("change", async () => {
		const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
		const address = `${form.action}?${query}`;
		const list = find("#filtered");
		wanted = address;
		list.ariaBusy = "true";
		const { html, reason } = await fetchHTML(address);
		const next = html?.querySelector("#filtered");
		if (address !== wanted) return;
		list.ariaBusy = null;
		find("main > .refusal").textContent = next ? "" : (reason ?? form.dataset.failed ?? "");
		if (!next) return;
		list.replaceChildren(...next.childNodes);
		history.replaceState(null, "", address);
		showLocalTimes();
	});
}
