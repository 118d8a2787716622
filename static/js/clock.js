// A race's clock.
import { announce } from "./alarm.js";
import { serverTime } from "./servertime.js";

const clock = document.getElementById("clock");

/**
 * Returns the whole seconds that are left until the race starts, or ends.
 * @param {"starts" | "ends"} moment
 */
export function secondsUntil(moment) {
	const at = document.getElementById("stall")?.dataset[moment] ?? clock?.dataset[moment];
	return Math.max(0, Math.ceil((Number(at) - serverTime()) / 1000));
}

if (clock) {
	const label = /** @type {HTMLElement} */ (clock.parentElement?.previousElementSibling);
	const labels = { starts: clock.dataset.startsIn, ends: label.textContent };
	const showsCountdown = !document.getElementById("countdown"); // a racer has it on the board
	setInterval(() => {
		const moment = secondsUntil("starts") > 0 ? "starts" : "ends";
		const unseen = document.hidden && !showsCountdown && secondsUntil("ends") > 0;
		const go = unseen ? (document.getElementById("countdown")?.dataset.go ?? "") : "";
		announce(moment === "starts" ? `${labels.starts} ${secondsUntil(moment)}` : go);
		if (moment === "starts" && !showsCountdown) return;
		if (label.textContent !== labels[moment]) label.textContent = labels[moment] ?? "";
		const left = secondsUntil(moment);
		const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
		if (clock.textContent !== text) clock.textContent = text;
	}, 200);
}
