package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
)

// blockedCookie carries word of a blocked move across the redirect that follows a form.
const blockedCookie = "live2048_blocked"

func (s *server) playPage(c echo.Context) error {
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	table := tableOf(view, live.Player)
	if cookie(c, blockedCookie) != "" {
		table.Notice = errBlocked.message(language(c))
		clearCookie(c, blockedCookie)
	}
	share := withLink(s.addresses.share(c.Request()), view.Link)
	return render(c, http.StatusOK, templates.PlayPage(s.page(c), &table, share))
}

func (s *server) playSocket(c echo.Context) error {
	if err := s.checkUpgrade(c); err != nil {
		return err
	}
	table, err := s.ownTable(c)
	if err != nil {
		return err
	}
	return s.attach(c, &socket{table: table, role: live.Player, program: isProgram(c), frames: s.encoderFor(c, live.Player)})
}

// postCommand is the way to play without scripts.
func (s *server) postCommand(c echo.Context) error {
	table, err := s.ownTable(c)
	if err != nil {
		return err
	}
	defer table.Close()
	if err := s.obey(c.Request().Context(), table, clientOf(c.Request()), actorOf(c), c.FormValue("do")); err != nil {
		p := s.explain(err)
		if !p.isPlainToSee() {
			return p
		}
		if p == errBlocked {
			s.setCookie(c, blockedCookie, "yes")
		}
	}
	return seeOther(c, "/")
}

// askBefore returns the page that asks, without scripts, before a command makes a game assisted.
func (s *server) askBefore(command string) echo.HandlerFunc {
	return func(c echo.Context) error { return render(c, http.StatusOK, templates.AssistPage(s.page(c), command)) }
}
