// Share: whether spectators may cheer, and what the link to the board alone shows.
import { find } from "./dom.js";

const cheers = /** @type {HTMLFormElement} */ (find("#allow-cheers"));

cheers.addEventListener("change", async () => {
	const body = new FormData(cheers);
	body.delete("once"); // each change counts
	const answer = await fetch(cheers.action, { method: "POST", body, redirect: "manual" }).catch(
		() => undefined,
	);
	const saved = answer?.type === "opaqueredirect";
	find(".refusal", cheers).textContent = saved ? "" : (cheers.dataset.failed ?? "");
	if (!saved) cheers.cheers.checked = !body.has("cheers");
});

const form = /** @type {HTMLFormElement} */ (find("#bare-choices"));
const preview = /** @type {HTMLIFrameElement} */ (find("iframe", form));
const fold = /** @type {HTMLDetailsElement} */ (form.closest("details"));

/** @type {HTMLAnchorElement | undefined} */
let link;

function show() {
	link = /** @type {HTMLAnchorElement} */ (find("#bare-link"));
	const address = new URL(link.href);
	address.search = [...new FormData(form).keys()].map((name) => `${name}=on`).join("&");
	link.href = link.textContent = address.href;
	address.searchParams.set("preview", "on");
	if (fold.open) preview.contentWindow?.location.replace(address.pathname + address.search);
}

form.addEventListener("change", show);
fold.addEventListener("toggle", show);
fold.closest("dialog")?.addEventListener("opening", show);
addEventListener("frame", () => link?.isConnected === false && show()); // the link has been replaced
