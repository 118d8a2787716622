// Learn. Lessons that only this browser knows to be finished are handed to the server, once.
import "./sheet.js";
import { childrenOf, find } from "./dom.js";

const PREFIX = "live2048.learnt.";

async function handOver() {
	const lessons = childrenOf(find(".lessons")).map((card) => card.dataset.lesson);
	const finished = lessons.filter((lesson) => localStorage.getItem(PREFIX + lesson));
	for (const lesson of finished) {
		const response = await fetch(`/learn/${lesson}?step=3&show=yes`, { method: "POST" });
		if (!response.ok) return;
		localStorage.removeItem(PREFIX + lesson);
	}
	if (finished.length > 0) location.reload();
}

handOver().catch(() => {}); // it is tried again next time

// What was done since the page was left changes all of it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
