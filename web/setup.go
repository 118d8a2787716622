package web

import (
	"net/http"
	"strings"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// parseSetup reads the fields of a new game. One that is blank
// takes the server's default.
func (c *Context) parseSetup(rules, size, position string) (play.Setup, error) {
	setup := c.defaultSetup()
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

// startGame begins a game for the request's player, and returns their table before and after.
// A form that names a game must also tell whether its page has asked about leaving it.
func (c *Context) startGame(setup play.Setup) (before, after *live.View, err error) {
	err = c.withTable(func(table *live.Table) error {
		by := c.actor()
		before = table.View()
		err := table.Start(c.ctx(), by, setup, by.Game == "" || c.Request().PostFormValue("asked") != "")
		after = table.View()
		return err
	})
	return before, after, err
}

func (c *Context) defaultSetup() play.Setup {
	return play.Setup{Rules: c.site.rules, Size: game.Size{Rows: 4, Cols: 4}}
}
