// A race's clock. It runs from the server's times as they stood in this page's response.

const clock = document.getElementById("clock");
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
	performance.getEntriesByType("navigation")
);

/**
 * Returns the whole seconds that are left until the race starts, or ends.
 * @param {"starts" | "ends"} moment
 */
export function secondsUntil(moment) {
	const passed = performance.now() - (navigation?.responseStart ?? 0);
	return Math.max(0, Math.ceil((Number(clock?.dataset[moment]) - passed) / 1000));
}

if (clock) {
	setInterval(() => {
		if (secondsUntil("starts") > 0) return;
		const left = secondsUntil("ends");
		const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
		if (clock.textContent !== text) clock.textContent = text;
	}, 200);
}
