// Draws the server's boards. Tiles are matched by id, and are updated, appended
// and removed but never reordered, which would cut their transitions short.
import { childrenOf, copyData } from "./dom.js";
import { appear, nudge, pop, slideRemaining, startSlides } from "./motion.js";

/** In the order of the landing cells in a tile's data-to. */
const DIRECTIONS = ["up", "down", "left", "right"];

/** @type {WeakMap<HTMLElement, Animation[]>} For each board, the tiles that wait for its slide to end. */
const entrances = new WeakMap();

/**
 * Slides the tiles to the cells that the server has said they would land on.
 * Any command but a direction puts them back.
 * @param {HTMLElement} board
 * @param {string} [command]
 */
export function aim(board, command = "") {
	const moving = DIRECTIONS.includes(command);
	const tiles = tilesOf(board);
	if (moving && tiles.some((tile) => landing(tile, command) !== tile.dataset.at)) {
		settle(board);
		board.getBoundingClientRect(); // a tile just added must start from its own cell
		for (const tile of tiles) place(tile, landing(tile, command));
		startSlides(board);
		return;
	}
	for (const tile of tiles) tile.removeAttribute("style");
	if (moving) nudge(board, command);
}

/**
 * Makes a board equal to next.
 * @param {HTMLElement} board
 * @param {HTMLElement} next
 * @returns {boolean} Whether it differed.
 */
export function patch(board, next) {
	const differs = (/** @type {string} */ name) => next.dataset[name] !== board.dataset[name];
	if (!["game", "moves", "cells", "status"].some(differs)) return false;

	settle(board);
	if (differs("game")) board.replaceChildren();
	const oneMove = !differs("game") && Number(next.dataset.moves) === Number(board.dataset.moves) + 1;
	const direction = oneMove ? next.dataset.last : undefined;

	const arriving = new Map(tilesOf(next).map((tile) => [tile.id, tile]));
	const merges = new Set();
	/** @type {HTMLElement[]} */
	const spent = [];
	for (const tile of tilesOf(board)) {
		const same = arriving.get(tile.id);
		if (same && same.dataset.v === tile.dataset.v) {
			arriving.delete(tile.id);
			copyData(tile, same);
			tile.removeAttribute("style");
		} else if (direction) {
			merges.add(landing(tile, direction));
			slideAway(tile, landing(tile, direction));
			spent.push(tile);
		} else {
			tile.remove();
		}
	}
	const wait = direction ? slideRemaining(board) : 0;
	const entering = [...arriving.values()];
	board.append(...entering);
	const shown = entering.map((tile) => (merges.has(tile.dataset.at) ? pop : appear)(tile, wait));
	entrances.set(board, shown);
	// Spent tiles stay beneath those that they made, so that no frame shows neither.
	Promise.allSettled(shown.map((entrance) => entrance.finished)).then(() => {
		for (const tile of spent) tile.remove();
	});
	copyData(board, next);
	return true;
}

/**
 * Ends the waits of the last move, so that a new one never queues behind it.
 * @param {HTMLElement} board
 */
function settle(board) {
	for (const tile of board.querySelectorAll(".spent")) tile.remove();
	for (const entrance of entrances.get(board)?.splice(0) ?? []) {
		const shows = entrance.effect?.getTiming().delay ?? 0;
		if (Number(entrance.currentTime) <= shows) entrance.currentTime = shows + 1;
	}
}

/** @type {(tile: HTMLElement, cell: string) => void} */
function slideAway(tile, cell) {
	tile.removeAttribute("id");
	tile.className = "spent";
	place(tile, cell);
}

/** @type {(tile: HTMLElement, cell: string) => void} */
function place(tile, cell) {
	tile.style.setProperty("--row", cell.charAt(0));
	tile.style.setProperty("--col", cell.charAt(1));
}

/** @type {(tile: HTMLElement, direction: string) => string} */
function landing(tile, direction) {
	const from = 2 * DIRECTIONS.indexOf(direction);
	return (tile.dataset.to ?? "").slice(from, from + 2);
}

/** @type {(element: HTMLElement) => HTMLElement[]} */
function tilesOf(element) {
	return childrenOf(element).filter((child) => child.className === "tile");
}
