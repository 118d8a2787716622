import { around } from "./dom.js";

const THRESHOLD_PX = 22;

/**
 * Reports one direction for each swipe or drag, as soon as it is clear.
 * @param {(direction: string) => void} onSwipe
 * @param {() => string} area Where a swipe may start.
 */
export function bindSwipes(onSwipe, area) {
	/** @type {PointerEvent | undefined} */
	let start;
	addEventListener("pointerdown", (event) => {
		// A second finger makes it a pinch.
		const onControl = around(event, "a, button, input, dialog") && !around(event, "[data-invited]");
		const swipes = event.isPrimary && event.button === 0 && !onControl;
		start = swipes && around(event, area()) ? event : undefined;
	});
	addEventListener("pointermove", (event) => {
		if (event.pointerId !== start?.pointerId) return;
		const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
		const [across, along] = [Math.abs(dx), Math.abs(dy)];
		// Near a diagonal, a longer stroke is needed to tell.
		if (Math.max(across, along) < THRESHOLD_PX * (Math.abs(across - along) < 8 ? 3 : 1)) return;
		start = undefined;
		if (across > along) onSwipe(dx < 0 ? "left" : "right");
		else onSwipe(dy < 0 ? "up" : "down");
	});
	// A picture under the mouse must not turn the stroke into drag and drop.
	addEventListener("dragstart", (event) => {
		if (around(event, "main img, [data-invited]")) event.preventDefault();
	});
	for (const type of ["pointerup", "pointercancel"]) {
		addEventListener(type, () => {
			start = undefined;
		});
	}
}
