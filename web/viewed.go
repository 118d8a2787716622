package web

import (
	"net/http"
	"strconv"

	"live2048/web/internal/play"
	"live2048/web/internal/track"
)

// A viewed game is a stored game, with what the request may see of it.
type viewed struct {
	play.Game
	viewer play.Viewer
	sight  play.Sight
}

// askedGame loads the game in the path, whoever may see it.
func (c *Context) askedGame() (*viewed, error) {
	g, err := c.site.store.GameByKey(c.ctx(), c.Param("key"))
	if err != nil {
		return nil, ifMissing(err, errGame)
	}
	viewer := play.Public
	id, err := c.visitorID()
	if id == g.PlayerID {
		viewer = play.Owner
	}
	return &viewed{g, viewer, g.Sight(viewer, c.now())}, err
}

// ownGame loads the game in the path for its player alone.
func (c *Context) ownGame() (*play.Game, error) {
	g, err := c.askedGame()
	if err != nil {
		return nil, err
	}
	if g.viewer != play.Owner {
		return nil, errGame
	}
	return &g.Game, nil
}

// viewedGame loads as much of the game in the path as the request may see. One
// that is its owner's alone looks like one that does not exist.
func (c *Context) viewedGame() (*viewed, error) {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	g, err := c.askedGame()
	switch {
	case err != nil:
		return nil, err
	case g.sight.Sealed:
		return nil, refuse(http.StatusForbidden, "sealed", g.ContestEndsAt.UTC().Format("2006-01-02 15:04"))
	case g.Damaged:
		return nil, errDamaged
	case g.sight.Replay == play.Nothing:
		return nil, errGame
	case g.sight.Replay == play.UpToWin:
		g.Leg, err = c.site.store.LegUntil(c.ctx(), &g.Game, g.Win.Move)
		g.KeptGoing, g.PlayedAt = false, g.Win.At
	}
	return g, ifMissing(err, errGame)
}

// viewedMove is viewedGame with the move that the request names, by default the last.
func (c *Context) viewedMove() (*viewed, int, error) {
	g, err := c.viewedGame()
	if err != nil {
		return nil, 0, err
	}
	text, last := c.FormValue("move"), g.State().Moves
	if text == "" {
		return g, last, nil
	}
	move, err := strconv.Atoi(text)
	if err != nil || move < 0 || move > last {
		return nil, 0, refuse(http.StatusBadRequest, "move", quote(text), last)
	}
	return g, move, nil
}

// viewedPoint is viewedMove with the game as it stood after that move.
func (c *Context) viewedPoint() (*viewed, *track.Point, error) {
	g, move, err := c.viewedMove()
	if err != nil {
		return nil, nil, err
	}
	point, err := c.pointAfter(&g.Game, move)
	return g, point, err
}

// pointAfter returns the game as it stood after a move.
func (c *Context) pointAfter(g *play.Game, move int) (*track.Point, error) {
	leg, err := c.site.store.LegUntil(c.ctx(), g, move)
	return leg.End(), ifMissing(err, errGame)
}
