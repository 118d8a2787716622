// The board for a screen reader: as a table to explore, and read out whole.
import { board } from "./board.js";
import { find } from "./dom.js";

const table = /** @type {HTMLTableElement} */ (find("#cells"));

/** @returns {string[][]} */
function rows() {
	const name = (/** @type {string} */ cell) => (cell === "0" ? (table.dataset.empty ?? "") : cell);
	return (board.dataset.cells ?? "").split("/").map((row) => row.split(",").map(name));
}

/** Brings the table up to date in place, so that a reader keeps their spot in it. */
export function fillCells() {
	const names = rows();
	if (table.rows.length !== names.length || table.rows[0]?.cells.length !== names[0]?.length) {
		table.replaceChildren();
		for (const row of names) {
			const line = table.insertRow();
			for (const _ of row) line.insertCell().append(document.createElement("span"));
		}
	}
	const cells = table.querySelectorAll("span");
	names.flat().forEach((name, i) => {
		const cell = cells[i];
		if (cell && cell.textContent !== name) cell.textContent = name;
	});
}

export function readBoard() {
	const lines = rows().map((row, i) => `${table.dataset.row?.replace("#", `${i + 1}`)} ${row.join(", ")}.`);
	const score = document.querySelector(".scores dt");
	if (score) lines.push(`${score.textContent} ${board.dataset.score}.`);
	find("#said").textContent = lines.join(" ");
}
