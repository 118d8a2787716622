//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// freeze stops the server without closing its connections. Requests wait for it until thaw.
func (s *server) freeze() {
	s.tb.Helper()
	must(s.tb, s.cmd.Process.Signal(syscall.SIGSTOP))
}

func (s *server) thaw() {
	s.tb.Helper()
	must(s.tb, s.cmd.Process.Signal(syscall.SIGCONT))
}

// waitHandled waits until the server has dealt with so many posts to a route. It needs the log level debug.
func (s *server) waitHandled(route string, posts int) {
	s.tb.Helper()
	eventually(s.tb, func() error {
		if got := strings.Count(s.stderr.String(), "method=POST route="+route+" "); got < posts {
			return fmt.Errorf("the log has %d posts to %s, want %d", got, route, posts)
		}
		return nil
	})
}

// A dialogForm is a form that is sent without leaving the page.
type dialogForm struct {
	form, button, cancel, route string
	open                        func(*page)
	subject                     string // JavaScript for what the form replaces
}

var dialogForms = map[string]dialogForm{
	"Start new game": {
		form: "#new-game", button: startButton, cancel: "#new-game [form=new-close]", route: "/games",
		open:    func(p *page) { p.openDialog("new") },
		subject: element("#board") + ".dataset.game",
	},
	"Replace it": {
		form: "#replace-link", button: "#replace-link .danger", cancel: "#share-close button", route: "/share",
		open: func(p *page) {
			p.openDialog("share")
			if !read[bool](p, visible("#replace-link")) {
				p.click("details:has(#replace-link) summary")
			}
		},
		subject: element("#watch-link") + ".href",
	},
}

func TestACancelledFormIsNotCarriedOutLater(t *testing.T) {
	t.Parallel()
	for name, f := range dialogForms {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f.testCancelling(t)
		})
	}
}

// testCancelling sends the form to a frozen server, and cancels it as soon as the page lets it.
func (f dialogForm) testCancelling(t *testing.T) {
	s := startServer(t, "--log-level", "debug")
	p := play(t, s.url, withStillness())
	p.tolerateOutage()
	p.tolerate("status of 4") // the refusal of the late form
	p.move()
	before := read[string](p, f.subject)
	f.open(p)

	s.freeze()
	p.click(f.button)
	p.waitVisible(f.form + `[aria-busy="true"]`)
	// The server could still carry it out, so nothing may look like cancelling yet.
	at := p.centreOf(f.cancel)
	p.do(chromedp.MouseClickXY(at.X, at.Y), chromedp.MouseClickXY(1, 1))
	p.press(kb.Escape, kb.Escape)
	p.waitText(f.form+" .refusal", "did not answer")
	p.click(f.cancel)
	p.waitHidden(f.form)
	s.thaw()
	s.waitHandled(f.route, 1)

	p.waitOnline()
	fresh := p.newTab("fresh tab", s.url)
	if got := read[string](fresh, f.subject); got != before {
		t.Fatalf("the cancelled form has replaced %s with %s", before, got)
	}

	f.open(p)
	p.click(f.button)
	p.waitHidden(f.form)
	waitFor(p, fmt.Sprintf("%s !== %q", f.subject, before), true)
}
