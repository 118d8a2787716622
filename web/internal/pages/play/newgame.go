package play

import (
	"net/http"

	"live2048/game"
	templates "live2048/templates/play"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

func newGamePage(c *request.Context) error {
	form, err := newGameForm(c)
	if err != nil {
		return err
	}
	form = refilled(c, form)
	form.Reading = readingOf(c, c.FormValue("position"))
	return c.Show(http.StatusOK, templates.NewGamePage(c.Page(), form))
}

// newGameForm returns the form, preset to the player's current game if they have one.
func newGameForm(c *request.Context) (templates.NewGame, error) {
	player, err := c.Visitor()
	if err != nil || player.ID == 0 {
		setup := c.DefaultSetup()
		return templates.NewGame{Rules: setup.Rules.String(), Size: setup.Size.String()}, err
	}
	return templates.NewGameFor(new(present.Table(&live.View{Player: *player}, play.Owner, c.Now()))), nil
}

func newGame(c *request.Context) (string, error) {
	setup, err := c.ParseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
	if err == nil {
		_, _, err = c.StartGame(setup)
	}
	return "/", err
}

func retryNewGame(c *request.Context, status int, reason string) error {
	form, err := newGameForm(c)
	if err != nil { // what was typed must come back all the same
		form.Game, form.UnderWay = plain.Line(c.FormValue("game")), c.FormValue("asked") != ""
	}
	form.Refusal = reason
	return c.Show(status, templates.NewGamePage(c.Page(), refilled(c, form)))
}

// refilled returns the form with what the request has put into it.
func refilled(c *request.Context, form templates.NewGame) templates.NewGame {
	form.Position = plain.Lines(c.FormValue("position"))
	if rules, err := game.ParseRules(c.FormValue("rules")); err == nil {
		form.Rules = rules.String()
	}
	if size, err := game.ParseSize(c.FormValue("size")); err == nil {
		form.Size = size.String()
	}
	return form
}
