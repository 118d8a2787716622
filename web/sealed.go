package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/play"
)

// showSealed tells the owner of a game why it has no replay yet, and offers to delete it.
// A game that has become practice has no other page, so for it this is no refusal.
func (s *server) showSealed(c echo.Context, g *play.Game) error {
	status := http.StatusForbidden
	if g.Origin == play.Practice {
		status = http.StatusOK
	}
	return render(c, status, templates.SealedPage(s.page(c), &templates.Sealed{
		Board: boardOf(g, play.Owner, s.now()), Mode: modeOf(g), Until: g.ContestEndsAt.UTC(),
	}))
}
