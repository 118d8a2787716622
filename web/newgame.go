package web

import (
	"net/http"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
)

func (h *playPages) newGamePage(c *Context) error {
	form, err := h.newGameForm(c)
	if err != nil {
		return err
	}
	form = refilled(c, form)
	form.Reading = readingOf(c, c.FormValue("position"))
	return c.show(http.StatusOK, templates.NewGamePage(c.page(), form))
}

// newGameForm returns the form, preset to the player's current game if they have one.
func (h *playPages) newGameForm(c *Context) (templates.NewGame, error) {
	player, err := c.visitor()
	if err != nil || player.ID == 0 {
		setup := c.defaultSetup()
		return templates.NewGame{Rules: setup.Rules.String(), Size: setup.Size.String()}, err
	}
	return templates.NewGameFor(new(tableOf(&live.View{Player: *player}, play.Owner, c.now()))), nil
}

func (h *playPages) newGame(c *Context) (string, error) {
	setup, err := c.parseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
	if err == nil {
		_, _, err = c.startGame(setup)
	}
	return "/", err
}

func (h *playPages) retryNewGame(c *Context, status int, reason string) error {
	form, err := h.newGameForm(c)
	if err != nil { // what was typed must come back all the same
		form.Game, form.UnderWay = plain.Line(c.FormValue("game")), c.FormValue("asked") != ""
	}
	form.Refusal = reason
	return c.show(status, templates.NewGamePage(c.page(), refilled(c, form)))
}

// refilled returns the form with what the request has put into it.
func refilled(c *Context, form templates.NewGame) templates.NewGame {
	form.Position = plain.Lines(c.FormValue("position"))
	if rules, err := game.ParseRules(c.FormValue("rules")); err == nil {
		form.Rules = rules.String()
	}
	if size, err := game.ParseSize(c.FormValue("size")); err == nil {
		form.Size = size.String()
	}
	return form
}
