// The coach's view in a replay: of the move that is shown, and where the mistakes are.
import { childrenOf, fetchHTML, find, pause } from "./dom.js";
import { update } from "./fragment.js";
import { path } from "./stills.js";

const REST_MS = 200; // between two requests while the replay plays
const RETRY_MS = 2000;

const panel = document.getElementById("judgement");

let wanted = Number(panel?.dataset.move);
let asking = false;

/**
 * Brings the panel to a move. One request runs at a time, and moves that are passed meanwhile are left out.
 * @param {number} move
 * @param {boolean} playing
 */
export async function showJudgement(move, playing) {
	if (!panel?.parentElement) return;
	wanted = move;
	showWays();
	panel.parentElement.ariaLive = playing ? "off" : "polite";
	panel.toggleAttribute("data-stale", move !== Number(panel.dataset.move));
	if (asking) return;
	asking = true;
	for (let asked = Number(panel.dataset.move); asked !== wanted; ) {
		asked = wanted;
		const { html, reason } = await fetchHTML(`${path}/judgement?move=${asked}`);
		if (!html) {
			panel.textContent = reason ?? panel.parentElement.dataset.failed ?? "";
			panel.dataset.move = "-1";
			find("#marks").replaceChildren();
		} else if (asked === wanted) {
			childrenOf(html).forEach(update);
		}
		if (playing) await pause(REST_MS);
	}
	asking = false;
}

/**
 * Returns the nearest listed mistake before or after a move.
 * @param {number} move
 * @param {-1 | 1} way
 * @returns {number | undefined}
 */
export function mistakeFrom(move, way) {
	const all = [...document.querySelectorAll("#timeline a")].map((mark) =>
		Number(mark.getAttribute("data-seek")),
	);
	return way > 0 ? all.find((mistake) => mistake > move) : all.findLast((mistake) => mistake < move);
}

function showWays() {
	find('[data-step="previousMistake"]').ariaDisabled = String(mistakeFrom(wanted, -1) === undefined);
	find('[data-step="nextMistake"]').ariaDisabled = String(mistakeFrom(wanted, 1) === undefined);
}

/** Follows a review that is being made. The server holds each request for a moment. */
async function followTimeline() {
	const isPending = () => "pending" in find("#timeline").dataset;
	const wasPending = isPending();
	for (showWays(); isPending(); showWays()) {
		const { html, final } = await fetchHTML(`${path}/timeline`);
		if (final) return;
		const marks = html?.getElementById("timeline"); // a proxy may answer with a page of its own
		if (marks) update(marks);
		else await pause(RETRY_MS);
	}
	if (wasPending) askAgain(); // the review has picked the level and the goal
}

function askAgain() {
	if (panel) panel.dataset.move = "-1";
	showJudgement(wanted, false);
}

if (panel) followTimeline();
if (panel?.hasAttribute("data-pending")) askAgain();
