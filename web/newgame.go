package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/game/record"
	"live2048/templates"
	"live2048/web/internal/live"
)

func (s *server) newGamePage(c echo.Context) error {
	form, err := s.newGameForm(c)
	if err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.NewGamePage(s.page(c), form))
}

// newGameForm returns the form, preset to the player's current game if they have one.
func (s *server) newGameForm(c echo.Context) (templates.NewGame, error) {
	table, err := s.ownTable(c)
	if errors.Is(err, errNoPlayer) {
		setup := s.defaultSetup()
		return templates.NewGame{Rules: setup.Rules.String(), Size: setup.Size.String()}, nil
	}
	if err != nil {
		return templates.NewGame{}, err
	}
	defer table.Close()
	current := tableOf(table.View(), live.Player)
	return templates.NewGameFor(&current), nil
}

func (s *server) startGame(c echo.Context) error {
	setup, err := s.parseSetup(c.FormValue)
	if err == nil {
		err = s.start(c, setup)
	}
	if err == nil {
		return seeOther(c, "/")
	}

	page, refusal := s.page(c), s.explain(err)
	form, _ := s.newGameForm(c) // even without the current game, what was typed must come back
	form.Refusal, form.Position = refusal.message(page.Language), c.FormValue("position")
	if rules, err := game.ParseRules(c.FormValue("rules")); err == nil {
		form.Rules = rules.String()
	}
	if size, err := game.ParseSize(c.FormValue("size")); err == nil {
		form.Size = size.String()
	}
	return render(c, refusal.status, templates.NewGamePage(page, form))
}

func (s *server) start(c echo.Context, setup live.Setup) error {
	if err := s.limits.spend(clientOf(c.Request()), newGame); err != nil {
		return err
	}
	table, err := s.welcome(c)
	if err != nil {
		return err
	}
	defer table.Close()
	return table.Start(c.Request().Context(), live.Actor{}, setup)
}

// parseSetup reads the fields rules, size and position. One that is blank
// takes the server's default.
func (s *server) parseSetup(field func(name string) string) (live.Setup, error) {
	setup := s.defaultSetup()
	var err error
	if text := strings.TrimSpace(field("rules")); text != "" {
		if setup.Rules, err = game.ParseRules(text); err != nil {
			return setup, refuse(http.StatusBadRequest, "rules", quote(text))
		}
	}
	if text := strings.TrimSpace(field("size")); text != "" {
		if setup.Size, err = game.ParseSize(text); err != nil {
			return setup, refuse(http.StatusBadRequest, "size", quote(text))
		}
	}
	// A position is not trimmed: tabs at its ends are a spreadsheet's empty cells.
	if text := field("position"); strings.TrimSpace(text) != "" {
		position, err := record.ParsePosition(text)
		if err != nil {
			return setup, err
		}
		setup.Position = &position
	}
	return setup, nil
}
