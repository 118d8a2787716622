package web

import (
	"context"
	"net/http"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

func (h *gamesPages) replayPage(c *Context) error {
	if g, err := c.askedGame(); err == nil && g.sight.Sealed && g.viewer == play.Owner {
		return h.showSealed(c, &g.Game)
	}
	g, point, err := c.viewedPoint()
	if err != nil {
		return err
	}
	move, end, now := point.Moves, g.State(), c.now()
	breaks, err := h.store.Breaks(c.ctx(), &g.Game, end.Moves)
	if err != nil {
		return err
	}
	milestones, err := h.milestones(c.ctx(), &g.Game, breaks)
	if err != nil {
		return err
	}
	public := g.Sight(play.Public, now).Replay
	view := &templates.Replay{
		Still: stillOf(&g.Game, point, breaks, now), Mode: modeOf(&g.Game), Moves: end.Moves, Score: end.Score, PlayedAt: g.PlayedAt.UTC(),
		Milestones: milestones, URL: c.share().URL + templates.GamePath(g.Key),
		Stretch: track.LegMoves, Own: g.viewer == play.Owner, Closed: g.Closed(now),
		Private: public == play.Nothing, PublicToWin: public == play.UpToWin,
		MayChallenge: g.viewer == play.Owner && contest.MayChallenge(&g.Game, now) == nil,
	}
	if view.Own {
		view.Notice = importNotice(c.language(), c.takeFlash())
	}
	line, err := h.lineAt(c, &g.Game, move)
	if err != nil {
		return err
	}
	if view.Still.Analysis = analysisPath(g, line, move); g.sight.Review {
		report, err := h.reviews.Kept(c.ctx(), &g.Game)
		if err != nil {
			return err
		}
		view.Judgement, view.Timeline = h.judge(c, line, move, quickCells), timelineOf(&g.Game, report)
	}
	return c.show(http.StatusOK, templates.ReplayPage(c.page(), view))
}

// replayFrames answers with the frames of the whole leg that holds a move.
func (h *gamesPages) replayFrames(c *Context) error {
	g, move, err := c.viewedMove()
	if err != nil {
		return err
	}
	leg, err := h.store.LegWith(c.ctx(), &g.Game, move)
	if err != nil {
		return ifMissing(err, errGame)
	}
	breaks, err := h.store.Breaks(c.ctx(), &g.Game, leg.End().Moves)
	if err != nil {
		return err
	}
	var stills []templates.Still
	for point, line := range study.Moves(&leg) {
		still := stillOf(&g.Game, &point, breaks, c.now())
		still.Analysis = analysisPath(g, line, point.Moves)
		stills = append(stills, still)
	}
	return c.show(http.StatusOK, templates.Stills(c.language(), stills))
}

const bigTile game.Tile = 7 // 128

// milestones returns the first making of each big tile: from 128 up, or in a
// small game the three largest.
func (h *gamesPages) milestones(ctx context.Context, g *play.Game, breaks track.Breaks) ([]templates.Milestone, error) {
	legs, err := h.store.Breakthroughs(ctx, g)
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
func (h *gamesPages) practise(c *Context) (string, error) {
	g, move, err := c.viewedMove()
	if err != nil {
		return "", err
	}
	if g.OutOfMoves() && move == g.State().Moves {
		move = max(move-1, 0)
	}
	point, err := c.pointAfter(&g.Game, move)
	if err != nil {
		return "", err
	}
	before, _, err := c.startGame(play.Setup{Rules: point.Rules, Position: &point.Board})
	if err == nil && before.Game.UnderWay(c.now()) && !before.Game.Untouched() {
		c.setFlash(flashKept)
	}
	return "/", err
}
