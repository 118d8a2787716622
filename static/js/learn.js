// The list of lessons, on which the finished ones are marked.
import "./page.js";
import { childrenOf, find } from "./dom.js";
import { isLearnt } from "./learnt.js";

function showLearnt() {
	for (const card of childrenOf(find(".lessons")))
		find(".tag", card).hidden = !isLearnt(card.dataset.lesson ?? "");
}

showLearnt();
addEventListener("pageshow", showLearnt);
