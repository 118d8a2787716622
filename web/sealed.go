package web

import (
	"net/http"

	"live2048/templates"
	"live2048/web/internal/play"
)

// showSealed tells the owner of a game why it has no replay yet, and offers to delete it.
// A game that has become practice has no other page, so for it this is no refusal.
func (h *gamesPages) showSealed(c *Context, g *play.Game) error {
	status := http.StatusForbidden
	if g.Origin == play.Practice {
		status = http.StatusOK
	}
	return c.show(status, templates.SealedPage(c.page(), &templates.Sealed{
		Board: boardOf(g, play.Owner, c.now()), Mode: modeOf(g), Until: g.ContestEndsAt.UTC(),
	}))
}
