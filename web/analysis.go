package web

import (
	"errors"
	"net/http"

	"live2048/game"
	"live2048/game/record"
)

// apiAnalysis answers with the coach's view of any position. It touches no game.
func (h *coachPages) apiAnalysis(c *Context) error {
	setup, err := c.parseSetup(c.QueryParam("rules"), "", "")
	if err != nil {
		return err
	}
	board, err := record.ParsePosition(c.QueryParam("position"))
	if err != nil {
		return err
	}
	advice, err := h.coach.Analyse(c.ctx(), game.From(setup.Rules, board))
	if err != nil && !errors.Is(err, game.ErrOver) { // a stuck board has no moves
		return err
	}
	return c.JSON(http.StatusOK, analysisOf(c.language(), &advice))
}
