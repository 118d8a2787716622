// Follows a review that is being made. The server holds each request for a moment.
import "./sheet.js";
import { parse, pause } from "./dom.js";

const RETRY_MS = 2000;

let leaving = false;
addEventListener("beforeunload", () => {
	leaving = true;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A failure is no reason to load again: Firefox and WebKit fail a request when a link is followed.
for (let status = 202; status === 202; ) {
	try {
		const response = await fetch(location.href);
		for (const news of parse(await response.text()).querySelectorAll("#progress, #judged")) {
			document.getElementById(news.id)?.replaceWith(news);
		}
		status = response.status;
	} catch {
		await pause(RETRY_MS);
	}
}
if (!leaving) location.reload();
