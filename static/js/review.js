// Follows a review that is being made. The server holds each request for a moment.
import "./page.js";
import { parse } from "./dom.js";

for (;;) {
	const response = await fetch(location.href).catch(() => undefined);
	if (response?.status !== 202) break;
	for (const news of parse(await response.text()).querySelectorAll("#progress, #judged")) {
		document.getElementById(news.id)?.replaceWith(news);
	}
}
location.reload();
