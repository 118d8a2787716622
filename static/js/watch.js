// The spectator's page.
import "./page.js";
import { readBoard } from "./cells.js";
import { find } from "./dom.js";
import { apply } from "./frame.js";
import { bindKeys } from "./keys.js";
import { showConnection } from "./notice.js";
import { Socket } from "./socket.js";

new Socket(
	find("main").dataset.socket ?? "",
	(frame) => {
		showConnection(true);
		apply(frame);
	},
	() => showConnection(false),
);

bindKeys({ KeyB: readBoard });
