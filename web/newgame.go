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
	setup, err := s.parseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
	if err == nil {
		_, err = s.start(c, setup)
	}
	return s.endForm(c, err, "/", func(status int, reason string) error {
		form, _ := s.newGameForm(c) // even without the current game, what was typed must come back
		form.Refusal, form.Position = reason, strings.ToValidUTF8(c.FormValue("position"), "\uFFFD")
		if rules, err := game.ParseRules(c.FormValue("rules")); err == nil {
			form.Rules = rules.String()
		}
		if size, err := game.ParseSize(c.FormValue("size")); err == nil {
			form.Size = size.String()
		}
		return render(c, status, templates.NewGamePage(s.page(c), form))
	})
}

// start begins a game for the request's player, and returns it.
func (s *server) start(c echo.Context, setup live.Setup) (view *live.View, err error) {
	if err := s.limits.spend(clientOf(c.Request()), newGame); err != nil {
		return nil, err
	}
	err = s.withTable(c, func(table *live.Table) error {
		err := table.Start(c.Request().Context(), actorOf(c), setup)
		view = table.View()
		return err
	})
	return view, err
}

// parseSetup reads the fields of a new game. One that is blank
// takes the server's default.
func (s *server) parseSetup(rules, size, position string) (live.Setup, error) {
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
