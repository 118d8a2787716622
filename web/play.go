package web

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/assist"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
)

func (s *server) playPage(c echo.Context) error {
	cameAs := s.playerTag(c)
	view, err := s.ownView(c)
	if err != nil {
		return err
	}
	table := tableOf(view, play.Owner, s.now())
	if cameAs != "" && cameAs != s.playerTag(c) {
		table.Notice = language(c).Text("play.signed_out")
	}
	s.showFlash(c, takeFlash(c), view, &table)
	share := withLink(s.addresses.share(c.Request()), view.Link)
	return render(c, http.StatusOK, templates.PlayPage(s.barePage(c), &table, share, assist.Speeds()))
}

func (s *server) showFlash(c echo.Context, flash string, view *live.View, table *templates.Table) {
	switch {
	case flash == flashBlocked:
		table.Notice = errBlocked.message(language(c))
	case flash == flashKept:
		table.Notice = language(c).Text("play.kept")
	case flash == flashHint && view.Game.Assisted && view.Game.MayAdvise() == nil: // the cookie alone earns no hint
		advice, err := s.coach.Analyse(c.Request().Context(), view.Game.State())
		if err != nil {
			table.Notice = s.explain(err).message(language(c))
			return
		}
		table.Hint, table.Notice = &advice, templates.NarrateHint(language(c), &advice)
	}
}

// postCommand is the way to play without scripts.
func (s *server) postCommand(c echo.Context) (string, error) {
	table, err := s.ownTable(c)
	if err != nil {
		return "", err
	}
	defer table.Close()
	hint, err := s.obey(c.Request().Context(), table, actorOf(c), c.FormValue("do"))
	g := &table.View().Game
	switch racing := g.Origin == play.Race && g.Key == actorOf(c).Game; {
	case racing && (err == nil || problemOf(err).plainToSee || errors.Is(err, play.ErrNotOpen)):
		return templates.RacePath(g.Contest), nil
	case hint != nil:
		s.setCookie(c, flashCookie, flashHint)
	case errors.Is(err, game.ErrBlocked):
		s.setCookie(c, flashCookie, flashBlocked)
	case err != nil && !problemOf(err).plainToSee:
		return "", err
	}
	return "/", nil
}

// askBefore returns the page that asks, without scripts, before a command makes a game assisted.
func (s *server) askBefore(command string) echo.HandlerFunc {
	return func(c echo.Context) error {
		player, err := s.visitor(c)
		if err != nil {
			return err
		}
		return render(c, http.StatusOK, templates.AssistPage(s.page(c), command, cmp.Or(plain.Line(c.QueryParam("game")), player.Game.Key)))
	}
}
