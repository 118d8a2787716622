package coach

import (
	"net/http"

	"live2048/game"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

var (
	errCurrentBoard = problem.New(http.StatusForbidden, "own_board") // a hint is one step away
	errOwnBoard     = problem.New(http.StatusForbidden, "own_board")
	errContestBoard = problem.New(http.StatusForbidden, "contest_board")
)

// refuseOwnBoard fails if advice on a board would be a hint for one of the asker's games that leaves no mark.
// It looks at nobody else's games, so the answer tells nothing of them.
func (h *Pages) refuseOwnBoard(c *request.Context, b game.Board) error {
	player, err := c.Visitor()
	if err != nil || player.ID == 0 {
		return err
	}
	games, err := h.Store.OpenGames(c.Ctx(), player.ID)
	for i := range games {
		switch g := &games[i]; {
		case !g.BarsAnalysis(b, c.Now()):
		case g.InContest():
			return errContestBoard
		case g.ID == player.Game.ID:
			err = errCurrentBoard
		default:
			err = errOwnBoard
		}
	}
	return err
}
