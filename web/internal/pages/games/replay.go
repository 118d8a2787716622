package games

import (
	"context"
	"image"
	"net/http"

	"live2048/game"
	"live2048/static/picture"
	templates "live2048/templates/games"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

func (h *Pages) replayPage(c *request.Context) error {
	if g, err := c.AskedGame(); err == nil && g.MaySee.Sealed && g.Viewer == play.Owner {
		return showSealed(c, &g.Game)
	}
	g, point, err := c.ViewedPoint()
	if err != nil {
		return err
	}
	move, end, now := point.Moves, g.State(), c.Now()
	breaks, err := h.Store.Breaks(c.Ctx(), &g.Game, end.Moves)
	if err != nil {
		return err
	}
	milestones, err := h.milestones(c.Ctx(), &g.Game, breaks)
	if err != nil {
		return err
	}
	public := g.Sight(play.Public, now).Replay
	view := &templates.Replay{
		Still: stillOf(&g.Game, point, breaks, now), Mode: present.Mode(&g.Game), Moves: end.Moves, Score: end.Score, PlayedAt: g.PlayedAt.UTC(),
		Timed: g.Leg.End().Elapsed > 0, Milestones: milestones, URL: c.Share().URL + ui.GamePath(g.Key),
		Stretch: track.LegMoves, Own: g.Viewer == play.Owner, Closed: g.Closed(now),
		Private: public == play.Nothing, PublicToWin: public == play.UpToWin,
		MayChallenge: g.Viewer == play.Owner && contest.MayChallenge(&g.Game, now) == nil,
	}
	if view.Own {
		view.Notice = importNotice(c.Language(), c.TakeFlash())
	}
	line, err := h.lineAt(c, &g.Game, move)
	if err != nil {
		return err
	}
	if view.Still.Analysis = analysisPath(g, line, move); g.MaySee.Review {
		report, err := h.Reviews.Kept(c.Ctx(), &g.Game, g.MaySee)
		if err != nil {
			return err
		}
		view.Judgement, view.Timeline = h.judge(c, report, line, move, quickCells), timelineOf(&g.Game, report)
	}
	return c.Show(http.StatusOK, templates.ReplayPage(c.Page(), view))
}

// replayFrames answers with the frames of the whole leg that holds a move.
func (h *Pages) replayFrames(c *request.Context) error {
	g, move, err := c.ViewedMove()
	if err != nil {
		return err
	}
	leg, err := h.Store.LegWith(c.Ctx(), &g.Game, move)
	if err != nil {
		return problem.IfMissing(err, problem.ErrNoGame)
	}
	breaks, err := h.Store.Breaks(c.Ctx(), &g.Game, leg.End().Moves)
	if err != nil {
		return err
	}
	var stills []templates.Still
	for point, line := range study.Moves(&leg) {
		still := stillOf(&g.Game, &point, breaks, c.Now())
		still.Analysis = analysisPath(g, line, point.Moves)
		stills = append(stills, still)
	}
	return c.Show(http.StatusOK, templates.Stills(c.Language(), stills))
}

const bigTile game.Tile = 7 // 128

// milestones returns the first making of each big tile: from 128 up, or in a
// small game the three largest.
func (h *Pages) milestones(ctx context.Context, g *play.Game, breaks track.Breaks) ([]templates.Milestone, error) {
	legs, err := h.Store.Breakthroughs(ctx, g)
	var all []templates.Milestone
	for _, leg := range legs {
		var top game.Tile
		for point := range leg.Points() {
			if point.Moves > leg.First() && point.Board.Top() > top {
				all = append(all, templates.Milestone{Tile: point.Board.Top(), Move: point.Moves, Elapsed: breaks.Played(&point)})
			}
			top = point.Board.Top()
		}
	}
	const atLeast = 3
	for len(all) > atLeast && all[0].Tile < bigTile {
		all = all[1:]
	}
	return all, err
}

// practise starts a practice game from a position of a replay. A lost
// position cannot be played, so the one before it is taken.
func practise(c *request.Context) (string, error) {
	g, move, err := c.ViewedMove()
	if err != nil {
		return "", err
	}
	if g.OutOfMoves() && move == g.State().Moves {
		move = max(move-1, 0)
	}
	point, err := c.PointAfter(&g.Game, move)
	if err != nil {
		return "", err
	}
	before, _, err := c.StartGame(play.Setup{Rules: point.Rules, Position: &point.Board})
	if err == nil && before.Game.UnderWay(c.Now()) && !before.Game.Untouched() {
		c.SetFlash(request.FlashKept)
	}
	return "/", err
}

func stillOf(g *play.Game, p *track.Point, breaks track.Breaks, now play.Time) templates.Still {
	return templates.Still{Board: present.BoardAt(g, p, now), Took: p.Last.Took, Elapsed: breaks.Played(p)}
}

func replayPreview(c *request.Context) error {
	_, point, err := c.ViewedPoint()
	if err != nil {
		return err
	}
	return c.SendPreview(func(painter *picture.Painter) image.Image { return painter.Game(point.Board, point.Score) })
}
