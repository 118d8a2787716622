// The server's clock, as a page must not trust the device's.
//
// It is kept by performance.now(), which nobody can set, but which stands still during sleep on most
// systems. The date goes on in sleep, but can be set. When the two part, only the server can tell which is right.

const CHECK_MS = 1000;
const PARTED_MS = 500; // well above what browsers round their clocks by
const PATIENCE_MS = 2000;

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
	performance.getEntriesByType("navigation")
);

/** What the server's clock and the date have read when performance.now() was 0. */
let [serverOrigin, dateOrigin] = [0, 0];
let asking = false;

/** Returns how far the date has run ahead of performance.now() since the clock was set. */
const gap = () => Date.now() - performance.now() - dateOrigin;

/**
 * Sets the clock by an answer of the server's.
 * @param {number} now
 * @param {number} [arrived] When the answer did, by performance.now().
 */
export function setServerTime(now, arrived = performance.now()) {
	serverOrigin = now - arrived;
	dateOrigin += gap();
}

/** Returns the milliseconds since 1970. They are behind by the time that an answer takes to arrive. */
export const serverTime = () => serverOrigin + performance.now();

/**
 * Returns the server's time some milliseconds from now. In doubt it takes the device
 * to have slept, as a deadline that is too early would lose a key or a form.
 * @type {(ms: number) => string}
 */
export const deadline = (ms) => String(Math.round(serverTime() + Math.max(0, gap()) + ms));

async function check() {
	if (asking || Math.abs(gap()) < PARTED_MS) return;
	asking = true;
	try {
		const response = await fetch("/time", { signal: AbortSignal.timeout(PATIENCE_MS) });
		if (response.ok) setServerTime(await response.json());
	} catch {
		// The next check asks again.
	}
	asking = false;
}

setServerTime(Number(document.documentElement.dataset.now), navigation?.responseStart ?? 0);
setInterval(check, CHECK_MS);
document.addEventListener("visibilitychange", check);
