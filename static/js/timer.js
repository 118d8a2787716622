// The optional clock, with the move count and the splits. All its times are the server's.
import { board } from "./board.js";
import { fetchHTML, find } from "./dom.js";
import { serverTime } from "./servertime.js";

const [timing, stopwatch, count, splits] = [
	find("#timing"),
	find("#stopwatch"),
	find("#count"),
	find("#splits"),
];
const isOn = () => document.documentElement.dataset.clock === "on";

let nextTick = 0;
let splitsFor = "";

/** @type {(ms: number) => string} */
function written(ms) {
	const two = (/** @type {number} */ n) => String(Math.floor(n)).padStart(2, "0");
	const minutes = Math.floor(ms / 60000);
	const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
	return `${lead}:${two((ms / 1000) % 60)}.${two((ms / 10) % 100)}`;
}

function tick() {
	cancelAnimationFrame(nextTick);
	const since = Number(timing.dataset.since);
	stopwatch.textContent = written(since ? Math.max(0, serverTime() - since) : Number(timing.dataset.elapsed));
	if (since && isOn()) nextTick = requestAnimationFrame(tick);
}

async function show() {
	if (!isOn()) return;
	tick();
	const { game, moves = "", cells = "" } = board.dataset;
	count.textContent = moves;
	const state = `${game} ${Math.max(64, ...cells.split(/[,/]/).map(Number))}`;
	if (state === splitsFor) return;
	if (!splitsFor.startsWith(`${game} `)) splits.replaceChildren();
	splitsFor = state;
	const { html: rows } = await fetchHTML(`/games/${game}/splits`);
	if (state !== splitsFor) return;
	if (rows) splits.replaceChildren(rows);
	else splitsFor = "";
}

for (const event of ["frame", "setting"]) addEventListener(event, show);
show();
