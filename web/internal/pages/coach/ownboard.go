package coach

import (
	"net/http"

	"live2048/game"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// errCurrentBoard is the refusal of a board whose hint is one step away.
var errCurrentBoard = problem.New(http.StatusForbidden, "own_board")

// refuseOwnBoard fails if advice on a board would be a hint for one of the asker's games that leaves no mark.
// It looks at nobody else's games, so the answer tells nothing of them.
func (h *Pages) refuseOwnBoard(c *request.Context, b game.Board) error {
	player, err := c.Visitor()
	if err != nil || player.ID == 0 {
		return err
	}
	g, err := h.Store.BarringGame(c.Ctx(), player.ID, b)
	switch {
	case g == nil:
		return err
	case g.ID == player.Game.ID && !g.InContest():
		return errCurrentBoard
	}
	return problem.OwnBoard(g)
}
