// The spectator's page.
import "./sheet.js";
import { readBoard } from "./cells.js";
import { around, find } from "./dom.js";
import { apply } from "./frame.js";
import { bindKeys } from "./keys.js";
import { showConnection } from "./notice.js";
import { Socket } from "./socket.js";

const CHEER_MS = 1200; // the server counts one a second from a spectator, and the network may bring two closer

const socket = new Socket(
	find("main").dataset.socket ?? "",
	(frame) => {
		showConnection(true);
		apply(frame);
	},
	() => {
		showConnection(false);
		// Nobody knows now who is there. The next connection's first frame tells again.
		for (const claim of document.querySelectorAll("#presence, #audience")) claim.replaceChildren();
	},
);

bindKeys({ KeyB: readBoard });

addEventListener("click", (event) => {
	const button = around(event, "button[data-cheer]");
	const buttons = [...document.querySelectorAll("button[data-cheer]")];
	if (!button || button.ariaDisabled || !socket.send(`cheer ${button.dataset.cheer}`)) return;
	for (const each of buttons) each.ariaDisabled = "true";
	button.dataset.sent = "";
	setTimeout(() => {
		for (const each of buttons) each.ariaDisabled = null;
		delete button.dataset.sent;
	}, CHEER_MS);
});
