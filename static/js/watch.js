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
	() => {
		showConnection(false);
		// Nobody knows now who is there. The next connection's first frame tells again.
		for (const claim of document.querySelectorAll("#presence, #audience")) claim.replaceChildren();
	},
);

bindKeys({ KeyB: readBoard });
