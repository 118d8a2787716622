package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
)

func (s *server) newGamePage(c echo.Context) error {
	form, err := s.newGameForm(c)
	if err != nil {
		return err
	}
	form = refilled(c, form)
	form.Reading = readingOf(c, c.FormValue("position"))
	return render(c, http.StatusOK, templates.NewGamePage(s.page(c), form))
}

// newGameForm returns the form, preset to the player's current game if they have one.
func (s *server) newGameForm(c echo.Context) (templates.NewGame, error) {
	player, err := s.visitor(c)
	if err != nil || player.ID == 0 {
		setup := s.defaultSetup()
		return templates.NewGame{Rules: setup.Rules.String(), Size: setup.Size.String()}, err
	}
	return templates.NewGameFor(new(tableOf(&live.View{Player: *player}, play.Owner, s.now()))), nil
}

func (s *server) startGame(c echo.Context) (string, error) {
	setup, err := s.parseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
	if err == nil {
		_, _, err = s.start(c, setup)
	}
	return "/", err
}

func (s *server) retryNewGame(c echo.Context, status int, reason string) error {
	form, err := s.newGameForm(c)
	if err != nil { // what was typed must come back all the same
		form.Game, form.UnderWay = plain.Line(c.FormValue("game")), c.FormValue("asked") != ""
	}
	form.Refusal = reason
	return render(c, status, templates.NewGamePage(s.page(c), refilled(c, form)))
}

// refilled returns the form with what the request has put into it.
func refilled(c echo.Context, form templates.NewGame) templates.NewGame {
	form.Position = plain.Lines(c.FormValue("position"))
	if rules, err := game.ParseRules(c.FormValue("rules")); err == nil {
		form.Rules = rules.String()
	}
	if size, err := game.ParseSize(c.FormValue("size")); err == nil {
		form.Size = size.String()
	}
	return form
}

// start begins a game for the request's player, and returns their table before and after.
// A form that names a game must also tell whether its page has asked about leaving it.
func (s *server) start(c echo.Context, setup play.Setup) (before, after *live.View, err error) {
	err = s.withTable(c, func(table *live.Table) error {
		by := actorOf(c)
		before = table.View()
		err := table.Start(c.Request().Context(), by, setup, by.Game == "" || c.Request().PostFormValue("asked") != "")
		after = table.View()
		return err
	})
	return before, after, err
}

// parseSetup reads the fields of a new game. One that is blank
// takes the server's default.
func (s *server) parseSetup(rules, size, position string) (play.Setup, error) {
	setup := s.defaultSetup()
	var err error
	if text := strings.TrimSpace(rules); text != "" {
		if setup.Rules, err = game.ParseRules(text); err != nil {
			return setup, refuse(http.StatusBadRequest, "rules", quote(text))
		}
	}
	if text := strings.TrimSpace(size); text != "" {
		if setup.Size, err = game.ParseSize(text); err != nil {
			return setup, refuse(http.StatusBadRequest, "size", quote(text))
		}
	}
	// A position is not trimmed: tabs at its ends are a spreadsheet's empty cells.
	if strings.TrimSpace(position) != "" {
		board, err := record.ParsePosition(position)
		if err != nil {
			return setup, err
		}
		setup.Position = &board
	}
	return setup, nil
}
