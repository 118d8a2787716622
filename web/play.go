package web

import (
	"cmp"
	"errors"
	"net/http"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/assist"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
)

func (h *playPages) playPage(c *Context) error {
	cameAs := c.playerTag()
	view, err := c.ownView()
	if err != nil {
		return err
	}
	table := tableOf(view, play.Owner, c.now())
	if cameAs != "" && cameAs != c.playerTag() {
		table.Notice = c.language().Text("play.signed_out")
	}
	h.showFlash(c, c.takeFlash(), view, &table)
	share := withLink(c.share(), view.Link)
	return c.show(http.StatusOK, templates.PlayPage(c.barePage(), &table, share, assist.Speeds()))
}

func (h *playPages) showFlash(c *Context, flash string, view *live.View, table *templates.Table) {
	switch {
	case flash == flashBlocked:
		table.Notice = errBlocked.message(c.language())
	case flash == flashKept:
		table.Notice = c.language().Text("play.kept")
	case flash == flashHint && view.Game.Assisted && view.Game.MayAdvise() == nil: // the cookie alone earns no hint
		advice, err := h.coach.Analyse(c.ctx(), view.Game.State())
		if err != nil {
			table.Notice = c.explain(err).message(c.language())
			return
		}
		table.Hint, table.Notice = &advice, templates.NarrateHint(c.language(), &advice)
	}
}

// postCommand is the way to play without scripts.
func (h *playPages) postCommand(c *Context) (string, error) {
	table, err := c.ownTable()
	if err != nil {
		return "", err
	}
	defer table.Close()
	hint, err := h.commands.obey(c.ctx(), table, c.actor(), c.FormValue("do"))
	g := &table.View().Game
	switch racing := g.Origin == play.Race && g.Key == c.actor().Game; {
	case racing && (err == nil || problemOf(err).plainToSee || errors.Is(err, play.ErrNotOpen)):
		return templates.RacePath(g.Contest), nil
	case hint != nil:
		c.setFlash(flashHint)
	case errors.Is(err, game.ErrBlocked):
		c.setFlash(flashBlocked)
	case err != nil && !problemOf(err).plainToSee:
		return "", err
	}
	return "/", nil
}

// askBefore returns the page that asks, without scripts, before a command makes a game assisted.
func (h *playPages) askBefore(command string) handler {
	return func(c *Context) error {
		player, err := c.visitor()
		if err != nil {
			return err
		}
		return c.show(http.StatusOK, templates.AssistPage(c.page(), command, cmp.Or(plain.Line(c.QueryParam("game")), player.Game.Key)))
	}
}

func (h *playPages) keysPage(c *Context) error {
	return c.show(http.StatusOK, templates.KeysPage(c.page()))
}
