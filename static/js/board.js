import { find } from "./dom.js";

/** The large board of a game's page. */
export const board = find("#board");
