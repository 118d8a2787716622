// The server's clock, as a page must not trust the device's.

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
	performance.getEntriesByType("navigation")
);

let ahead = 0;

/**
 * Sets the clock by a page of the server's.
 * @param {string | number | undefined} now The page's data-now.
 * @param {number} age The milliseconds since it arrived.
 */
export function setServerTime(now, age) {
	if (now) ahead = Number(now) + age - Date.now();
}

/** Returns the milliseconds since 1970. They are behind by the time that the page took to arrive. */
export const serverTime = () => Date.now() + ahead;

setServerTime(document.documentElement.dataset.now, performance.now() - (navigation?.responseStart ?? 0));
