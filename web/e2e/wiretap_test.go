package e2e

import (
	"strings"

	cdppage "github.com/chromedp/cdproto/page"
)

// withWiretap makes a page note the commands that its socket sends, and how many were answered.
func withWiretap() pageOption {
	return devtools(cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: `window.WebSocket = class extends WebSocket {
			constructor(url) {
				super(url);
				window.wiretap = { commands: [], sent: 0, answered: 0, frames: 0 };
				this.addEventListener("message", ({ data }) => {
					wiretap.frames++;
					wiretap.answered = +/data-ack="(\d+)"/.exec(data)[1];
					const board = /<div id="board"[^>]*>/.exec(data)?.[0];
					if (!board) return;
					wiretap.board = Object.fromEntries([...board.matchAll(/data-(\w+)="([^"]*)"/g)].map((match) => match.slice(1)));
					wiretap.onBoard?.(wiretap.board);
				});
			}
			send(message) {
				super.send(message);
				if (typeof message !== "string") return;
				wiretap.sent++;
				if (message !== "ping") wiretap.commands.push(message);
			}
		};`,
	})
}

// waitAnswered waits until the server has answered every command, and the page shows the last answer. It needs withWiretap.
func (p *page) waitAnswered() {
	p.tb.Helper()
	waitFor(p, "wiretap.sent === wiretap.answered && wiretap.board.cells === "+element("#board")+".dataset.cells", true)
}

// expectSent checks which commands cause has sent since the last check. It needs withWiretap.
func (p *page) expectSent(cause string, want ...string) {
	p.tb.Helper()
	got := read[string](p, `wiretap.commands.splice(0).join(" ")`)
	if got != strings.Join(want, " ") {
		p.tb.Errorf("%s sent %q, want %q", cause, got, want)
	}
}
