// Setting up a position on the analysis board: by tap, by keyboard and by pasting.
import { board } from "./board.js";
import { around, find } from "./dom.js";
import { control, take } from "./steps.js";

const NUMBER_MS = 1200; // digits that follow each other within this are one number

export const isEditing = () => document.getElementById("editor") !== null;

/**
 * Sends a form as it is now, for the position that is on the board when its turn comes.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @param {boolean} [amends] Whether it only corrects the last change, which Undo then takes back with it.
 */
function send(form, submitter, amends) {
	const query = new URLSearchParams(amends ? { amend: "yes" } : {});
	for (const [name, value] of new FormData(form)) query.set(name, String(value));
	if (submitter instanceof HTMLButtonElement && submitter.name) query.set(submitter.name, submitter.value);
	take(() => {
		query.set("position", board.dataset.cells ?? "");
		query.set("earlier", document.querySelector("[name=earlier]")?.getAttribute("value") ?? "");
		return `/analysis?${query}`;
	});
}

addEventListener("submit", (event) => {
	const form = around(event, "#editor, #paste");
	if (!(form instanceof HTMLFormElement)) return;
	event.preventDefault();
	send(form, event.submitter);
});

addEventListener("change", (event) => {
	const select = around(event, "#editor select");
	if (select instanceof HTMLSelectElement && select.form) send(select.form);
});

addEventListener("paste", (event) => {
	const paste = event.clipboardData?.getData("text");
	if (!paste || !control("edit") || around(event, "textarea")) return;
	take(() => `${find("#deck").dataset.address?.replace("&edit=yes", "")}&${new URLSearchParams({ paste })}`);
});

// After a tap on the palette, the keys go on working on the board.
addEventListener("click", (event) => {
	if (event.detail > 0 && around(event, ".palette input"))
		find("#surface").focus({ preventScroll: true, focusVisible: false });
});

/** @returns {HTMLElement | null} The cell that has the keys. */
const cursor = () => document.querySelector("button.spot:focus");

/** @param {string} direction */
export function moveCursor(direction) {
	const [row = 0, col = 0] = [...(cursor()?.dataset.at ?? "")].map(Number);
	const [down, across] = { up: [-1, 0], down: [1, 0], left: [0, -1], right: [0, 1] }[direction] ?? [];
	const at = cursor() ? `${row + Number(down)}${col + Number(across)}` : "00";
	/** @type {HTMLElement | null} */ (document.querySelector(`.spot[data-at="${at}"]`))?.focus();
}

let typed = { at: "", digits: "", time: 0 };

// Each digit sets the first tile of the palette that starts with what has been typed. A 0 empties
// the cell, so a number with one, such as 2048, counts only once it is whole.
addEventListener("keydown", (event) => {
	const digit = /^(Backspace|Delete)$/.test(event.key) ? "0" : event.key;
	if (!/^\d$/.test(digit) || !isEditing() || event.ctrlKey || event.metaKey || event.altKey) return;
	if (around(event, "textarea, select, dialog")) return;
	event.preventDefault();
	if (!cursor()) moveCursor("");
	const at = cursor()?.dataset.at ?? "";
	const goesOn = digit === event.key && typed.at === at && event.timeStamp - typed.time < NUMBER_MS;
	const brushFor = (/** @type {string} */ digits) => document.querySelector(`.palette [value^="${digits}"]`);
	const digits = goesOn && brushFor(typed.digits + digit) ? typed.digits + digit : digit;
	const isWhole = brushFor(digits)?.getAttribute("value") === digits;
	const brush = brushFor(isWhole || !digits.includes("0") ? digits : digit);
	typed = { at, digits, time: event.timeStamp };
	if (!(brush instanceof HTMLInputElement) || !brush.form) return;
	brush.checked = true;
	send(brush.form, cursor(), digits.length > 1);
});
