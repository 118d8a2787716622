package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
)

// flashCookie carries what a command has come to across the redirect that follows its form.
const (
	flashCookie  = "live2048_flash"
	flashBlocked = "blocked"
	flashHint    = "hint"
)

func (s *server) playPage(c echo.Context) error {
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	table := tableOf(view, live.Player)
	if flash := cookie(c, flashCookie); flash != "" {
		clearCookie(c, flashCookie)
		s.showFlash(c, flash, view, &table)
	}
	share := withLink(s.addresses.share(c.Request()), view.Link)
	return render(c, http.StatusOK, templates.PlayPage(s.page(c), &table, share))
}

func (s *server) showFlash(c echo.Context, flash string, view *live.View, table *templates.Table) {
	switch {
	case flash == flashBlocked:
		table.Notice = errBlocked.message(language(c))
	case flash == flashHint && view.Game.Assisted: // the cookie alone earns no hint
		advice, err := s.coach.Hint(c.Request().Context(), view.Game.State())
		if err != nil {
			table.Notice = s.explain(err).message(language(c))
			return
		}
		table.Hint, table.Notice = &advice, templates.NarrateHint(language(c), &advice)
	}
}

func (s *server) playSocket(c echo.Context) error {
	table, err := s.ownTable(c)
	if err != nil {
		return err
	}
	return s.attach(c, &tableSubject{
		table: table, role: live.Player, frames: s.encoderFor(c, live.Player),
		server: s, client: clientOf(c.Request()), program: isProgram(c),
	})
}

// postCommand is the way to play without scripts.
func (s *server) postCommand(c echo.Context) error {
	table, err := s.ownTable(c)
	if err != nil {
		return err
	}
	defer table.Close()
	switch a := s.obey(c.Request().Context(), table, clientOf(c.Request()), actorOf(c), c.FormValue("do")); {
	case a.hint != nil:
		s.setCookie(c, flashCookie, flashHint)
	case a.refusal == errBlocked:
		s.setCookie(c, flashCookie, flashBlocked)
	case a.refusal != nil && !a.refusal.isPlainToSee():
		return explained{a.refusal}
	}
	return seeOther(c, "/")
}

// askBefore returns the page that asks, without scripts, before a command makes a game assisted.
func (s *server) askBefore(command string) echo.HandlerFunc {
	return func(c echo.Context) error { return render(c, http.StatusOK, templates.AssistPage(s.page(c), command)) }
}
