package play

import (
	"cmp"
	"errors"
	"net/http"

	"live2048/game"
	"live2048/templates/advice"
	"live2048/templates/board"
	templates "live2048/templates/play"
	"live2048/templates/ui"
	"live2048/web/internal/assist"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

func (h *Pages) playPage(c *request.Context) error {
	cameAs := c.PlayerTag()
	view, err := c.OwnView()
	if err != nil {
		return err
	}
	table := present.Table(view, play.Owner, c.Now())
	if cameAs != "" && cameAs != c.PlayerTag() {
		table.Notice = c.Language().Text("play.signed_out")
	}
	h.showFlash(c, c.TakeFlash(), view, &table)
	share := present.WatchLink(c.Share(), view.Link)
	return c.Show(http.StatusOK, templates.PlayPage(c.BarePage(), &table, share, assist.Speeds()))
}

func (h *Pages) showFlash(c *request.Context, flash string, view *live.View, table *board.Table) {
	switch {
	case flash == request.FlashBlocked:
		table.Notice = problem.ErrBlocked.Message(c.Language())
	case flash == request.FlashKept:
		table.Notice = c.Language().Text("play.kept")
	case flash == request.FlashHint && view.Game.Assisted && view.Game.MayAdvise() == nil: // the cookie alone earns no hint
		judged, err := h.Coach.Analyse(c.Ctx(), view.Game.State())
		if err != nil {
			table.Notice = c.Explain(err).Message(c.Language())
			return
		}
		table.Hint, table.Notice = &judged, advice.NarrateHint(c.Language(), &judged)
	}
}

// postCommand is the way to play without scripts.
func (h *Pages) postCommand(c *request.Context) (string, error) {
	table, err := c.OwnTable()
	if err != nil {
		return "", err
	}
	defer table.Close()
	hint, err := h.Commands.Run(c.Ctx(), table, c.Actor(), c.FormValue("do"))
	if err == nil || problem.Of(err).ShownByBoard || errors.Is(err, play.ErrNotOpen) {
		if key, err := h.raceOfCommand(c, table.View()); key != "" || err != nil {
			return ui.RacePath(key), err
		}
	}
	switch {
	case hint != nil:
		c.SetFlash(request.FlashHint)
	case errors.Is(err, game.ErrBlocked):
		c.SetFlash(request.FlashBlocked)
	case err != nil && !problem.Of(err).ShownByBoard:
		return "", err
	}
	return "/", nil
}

// raceOfCommand returns the key of the race whose page has sent a command, or "".
// Until the player's first move there, the race's game is not their current one.
func (h *Pages) raceOfCommand(c *request.Context, view *live.View) (key string, err error) {
	g, named := view.Game, c.Actor().Game
	if _, isMove := game.ParseDirection(c.FormValue("do")); isMove && named != "" && named != g.Key {
		g, err = h.Store.GameByKey(c.Ctx(), named)
	}
	if err != nil || g.Key != named || g.Origin != play.Race {
		return "", err
	}
	return g.Contest, nil
}

// askBefore returns the page that asks, without scripts, before a command makes a game assisted.
func askBefore(command string) request.Handler {
	return func(c *request.Context) error {
		player, err := c.Visitor()
		if err != nil {
			return err
		}
		return c.Show(http.StatusOK, templates.AssistPage(c.Page(), command, cmp.Or(plain.Line(c.QueryParam("game")), player.Game.Key)))
	}
}

func keysPage(c *request.Context) error {
	return c.Show(http.StatusOK, templates.KeysPage(c.Page()))
}
