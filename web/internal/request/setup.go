package request

import (
	"net/http"
	"strings"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
)

// ParseSetup reads the fields of a new game. One that is blank
// takes the server's default.
func (c *Context) ParseSetup(rules, size, position string) (play.Setup, error) {
	setup := c.DefaultSetup()
	var err error
	if text := strings.TrimSpace(rules); text != "" {
		if setup.Rules, err = game.ParseRules(text); err != nil {
			return setup, problem.New(http.StatusBadRequest, "rules", problem.Quote(text))
		}
	}
	if text := strings.TrimSpace(size); text != "" {
		if setup.Size, err = game.ParseSize(text); err != nil {
			return setup, problem.New(http.StatusBadRequest, "size", problem.Quote(text))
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

// StartGame begins a game for the request's player, and returns their table before and after.
// A form that names a game must also tell whether its page has asked about leaving it.
func (c *Context) StartGame(setup play.Setup) (before, after *live.View, err error) {
	err = c.WithTable(func(table *live.Table) error {
		by := c.Actor()
		before = table.View()
		err := table.Start(c.Ctx(), by, setup, by.Game == "" || c.Request().PostFormValue("asked") != "")
		after = table.View()
		return err
	})
	return before, after, err
}

// DefaultSetup returns the rules and size of a player's first game.
func (c *Context) DefaultSetup() play.Setup {
	return play.Setup{Rules: c.site.Rules, Size: game.Size{Rows: 4, Cols: 4}}
}
