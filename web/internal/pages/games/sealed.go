package games

import (
	"net/http"

	templates "live2048/templates/games"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

// showSealed tells the owner of a game why it has no replay yet, and offers to delete it.
// A game that has become practice has no other page, so for it this is no refusal.
func showSealed(c *request.Context, g *play.Game) error {
	status := http.StatusForbidden
	if g.Origin == play.Practice {
		status = http.StatusOK
	}
	return c.Show(status, templates.SealedPage(c.Page(), &templates.Sealed{
		Board: present.Board(g, play.Owner, c.Now()), Mode: present.Mode(g), Until: g.ContestEndsAt.UTC(),
	}))
}
