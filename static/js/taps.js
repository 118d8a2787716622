// A control acts only once it could have been seen. After a tap or click, the page watches that spot.
// A control that arrives there, by whatever means, ignores the pointer for its first half second.
import { around } from "./dom.js";

const SEEN_MS = 500; // as long as systems allow between the halves of a double click
const NEAR_PX = 48; // how far a finger strays between them
const SHIFT_PX = 8; // a control that moves less than this is still in its place
const LOOK_MS = 50;
const WATCH_MS = 10000; // the answer to a tap may be slow
const STORED = "live2048.tap";
const CONTROLS = "a, button, input, select, textarea, label, summary, dialog";
const PAGER = /^(prev|next)\b/; // the rel of a link that means the same on the page that it leads to

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ meaning: string, box: DOMRect, seenAt: number }} Sighting A control in one place. */

/** @type {Point | undefined} Where the last press was, while that is watched. */
let spot;
/** @type {Sighting[]} The controls near that spot. */
let sightings = [];
/** @type {"allowed" | "ignored" | undefined} What becomes of the press that is under way. */
let press;
let timer = 0;

/** @type {WeakMap<Element, string>} */
const meanings = new WeakMap();

/**
 * Tells a control from others, but not from its copy in a fragment that is drawn anew.
 * An element keeps its first meaning, even as Play turns into Pause.
 * @param {Element} control
 */
function meaningOf(control) {
	const meaning =
		meanings.get(control) ??
		control.getAttribute("rel")?.match(PAGER)?.[0] ??
		[
			control.closest("dialog")?.id,
			control.closest("form")?.getAttribute("action"),
			control.closest("[data-turn]")?.getAttribute("data-turn"), // the same answer to the next question is new
			control.getAttribute("data-do") ??
				control.getAttribute("href") ?? [control.getAttribute("value"), control.textContent],
		].join();
	meanings.set(control, meaning);
	return meaning + control.matches("[open] > summary"); // or a second tap would close what the first has opened
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(box: DOMRect, to: Point, margin?: number) => Point} The point of a box that is nearest to another. */
const nearest = (box, { x, y }, margin = 0) => ({
	x: Math.max(box.left + margin, Math.min(x, box.right - margin)),
	y: Math.max(box.top + margin, Math.min(y, box.bottom - margin)),
});

/** @type {(control: Element, at: Point) => Sighting | undefined} */
function sightingOf(control, at) {
	const point = nearest(control.getBoundingClientRect(), at);
	const meaning = meaningOf(control);
	return sightings.find((s) => s.meaning === meaning && distance(nearest(s.box, point), point) < SHIFT_PX);
}

/**
 * Notes the controls that can be pressed near a point.
 * @param {Point} at
 * @param {number} seenAt When those that are new there count as seen.
 */
function look(at, seenAt = performance.now() + SEEN_MS) {
	const pressed = document.elementFromPoint(at.x, at.y); // a backdrop or a card's link reaches beyond its box
	sightings = [...document.querySelectorAll(CONTROLS)].flatMap((control) => {
		const box = control.getBoundingClientRect();
		const { x, y } = nearest(box, at, SHIFT_PX);
		const near = box.width > 0 && distance(nearest(box, at), at) <= NEAR_PX;
		if (!control.contains(pressed) && !(near && control.contains(document.elementFromPoint(x, y)))) return [];
		// A control that grows or slides into place counts from when it was first there.
		const meaning = meaningOf(control);
		const arriving = sightings.find((s) => s.meaning === meaning && s.seenAt > performance.now());
		return sightingOf(control, at) ?? { meaning, box, seenAt: arriving?.seenAt ?? seenAt };
	});
}

/** @param {Point} at */
function watch(at) {
	const until = performance.now() + WATCH_MS;
	spot = at;
	clearInterval(timer);
	timer = setInterval(() => {
		const now = performance.now();
		const lastLook = now - LOOK_MS; // what is new may have been there since then
		if (now < until) look(at, lastLook + SEEN_MS);
		else forget();
	}, LOOK_MS);
}

function forget() {
	clearInterval(timer);
	spot = press = undefined;
	sightings = [];
}

/** @param {MouseEvent} event */
function landsOnUnseen(event) {
	const control = around(event, CONTROLS);
	if (!control || !spot) return false;
	look(spot);
	return (sightingOf(control, spot)?.seenAt ?? 0) > event.timeStamp;
}

/** @type {<T extends keyof WindowEventMap>(type: T, listener: (event: WindowEventMap[T]) => void) => void} */
const onFirst = (type, listener) => addEventListener(type, listener, { capture: true });

onFirst("pointerdown", (event) => {
	const at = { x: event.clientX, y: event.clientY };
	if (spot && distance(spot, at) <= NEAR_PX) look(spot);
	else forget();
	look(at, 0);
	watch(at);
	press = landsOnUnseen(event) ? "ignored" : "allowed";
});

// A mousedown gives the focus and opens a select. The control may also change while the finger is down.
for (const type of /** @type {const} */ (["mousedown", "click"])) {
	onFirst(type, (event) => {
		if (!press || event.detail === 0) return; // no pointer made it
		if (press === "ignored" || landsOnUnseen(event)) {
			event.preventDefault();
			event.stopImmediatePropagation();
		}
		if (type === "click") press = undefined;
	});
}

// A press on a dialog's backdrop closes it before any click.
onFirst("cancel", (event) => press === "ignored" && event.preventDefault());

// Whoever moves away, scrolls or takes to the keys is not tapping twice.
onFirst("pointermove", (event) => {
	if (spot && distance(spot, { x: event.clientX, y: event.clientY }) > NEAR_PX) forget();
});
for (const type of /** @type {const} */ (["pointercancel", "wheel", "keydown"])) onFirst(type, forget);

// The next page goes on watching. All of its controls are new, except for the pager.
addEventListener("pagehide", () => {
	const pager = sightings.filter((s) => PAGER.test(s.meaning)).map((s) => ({ ...s, seenAt: 0 }));
	try {
		if (spot) sessionStorage.setItem(STORED, JSON.stringify({ at: spot, pager }));
	} catch {}
	forget();
});

try {
	const stored = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
	sessionStorage.removeItem(STORED);
	if (stored) {
		sightings = stored.pager;
		look(stored.at);
		watch(stored.at);
	}
} catch {}
