package coach

import (
	"errors"
	"net/http"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

// apiAnalysis answers with the coach's view of any position. It touches no game.
func (h *Pages) apiAnalysis(c *request.Context) error {
	setup, err := c.ParseSetup(c.QueryParam("rules"), "", "")
	if err != nil {
		return err
	}
	board, err := record.ParsePosition(c.QueryParam("position"))
	if err != nil {
		return err
	}
	advice, err := h.Coach.Analyse(c.Ctx(), game.From(setup.Rules, board))
	if err != nil && !errors.Is(err, game.ErrOver) { // a stuck board has no moves
		return err
	}
	return c.JSON(http.StatusOK, present.Analysis(c.Language(), &advice))
}
