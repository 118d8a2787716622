package request

import (
	"net/http"
	"strconv"

	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/track"
)

// A Game is a stored game, with what the request may see of it.
type Game struct {
	play.Game
	Viewer play.Viewer
	MaySee play.Sight
}

// AskedGame loads the game in the path, whoever may see it.
func (c *Context) AskedGame() (*Game, error) {
	g, err := c.site.Store.GameByKey(c.Ctx(), c.Param("key"))
	if err != nil {
		return nil, problem.IfMissing(err, problem.ErrNoGame)
	}
	viewer := play.Public
	id, err := c.VisitorID()
	if id == g.PlayerID {
		viewer = play.Owner
	}
	return &Game{g, viewer, g.Sight(viewer, c.Now())}, err
}

// OwnGame loads the game in the path for its player alone.
func (c *Context) OwnGame() (*play.Game, error) {
	g, err := c.AskedGame()
	if err != nil {
		return nil, err
	}
	if g.Viewer != play.Owner {
		return nil, problem.ErrNoGame
	}
	return &g.Game, nil
}

// ViewedGame loads as much of the game in the path as the request may see. One
// that is its owner's alone looks like one that does not exist.
func (c *Context) ViewedGame() (*Game, error) {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	g, err := c.AskedGame()
	switch {
	case err != nil:
		return nil, err
	case g.MaySee.Sealed:
		return nil, problem.New(http.StatusForbidden, "sealed", g.ContestEndsAt.UTC().Format("2006-01-02 15:04"))
	case g.Damaged:
		return nil, problem.ErrDamaged
	case g.MaySee.Replay == play.Nothing:
		return nil, problem.ErrNoGame
	case g.MaySee.Replay == play.UpToWin:
		g.Leg, err = c.site.Store.LegUntil(c.Ctx(), &g.Game, g.Win.Move)
		g.KeptGoing, g.PlayedAt = false, g.Win.At
	}
	return g, problem.IfMissing(err, problem.ErrNoGame)
}

// ViewedMove is ViewedGame with the move that the request names, by default the last.
func (c *Context) ViewedMove() (*Game, int, error) {
	g, err := c.ViewedGame()
	if err != nil {
		return nil, 0, err
	}
	text, last := c.FormValue("move"), g.State().Moves
	if text == "" {
		return g, last, nil
	}
	move, err := strconv.Atoi(text)
	if err != nil || move < 0 || move > last {
		return nil, 0, problem.New(http.StatusBadRequest, "move", problem.Quote(text), last)
	}
	return g, move, nil
}

// ViewedPoint is ViewedMove with the game as it stood after that move.
func (c *Context) ViewedPoint() (*Game, *track.Point, error) {
	g, move, err := c.ViewedMove()
	if err != nil {
		return nil, nil, err
	}
	point, err := c.PointAfter(&g.Game, move)
	return g, point, err
}

// PointAfter returns the game as it stood after a move.
func (c *Context) PointAfter(g *play.Game, move int) (*track.Point, error) {
	leg, err := c.site.Store.LegUntil(c.Ctx(), g, move)
	return leg.End(), problem.IfMissing(err, problem.ErrNoGame)
}
