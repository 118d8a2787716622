package web

import (
	"context"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

// A viewed game is a stored game, with what the request may see of it.
type viewed struct {
	play.Game
	viewer play.Viewer
	sight  play.Sight
}

// askedGame loads the game in the path, whoever may see it.
func (s *server) askedGame(c echo.Context) (*viewed, error) {
	g, err := s.store.GameByKey(c.Request().Context(), c.Param("key"))
	if err != nil {
		return nil, ifMissing(err, errGame)
	}
	viewer := play.Public
	id, err := s.visitorID(c)
	if id == g.PlayerID {
		viewer = play.Owner
	}
	return &viewed{g, viewer, g.Sight(viewer, s.now())}, err
}

// ownGame loads the game in the path for its player alone.
func (s *server) ownGame(c echo.Context) (*play.Game, error) {
	g, err := s.askedGame(c)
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
func (s *server) viewedGame(c echo.Context) (*viewed, error) {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	g, err := s.askedGame(c)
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
		g.Leg, err = s.store.LegUntil(c.Request().Context(), &g.Game, g.Win.Move)
		g.KeptGoing, g.PlayedAt = false, g.Win.At
	}
	return g, ifMissing(err, errGame)
}

// viewedMove is viewedGame with the move that the request names, by default the last.
func (s *server) viewedMove(c echo.Context) (*viewed, int, error) {
	g, err := s.viewedGame(c)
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
func (s *server) viewedPoint(c echo.Context) (*viewed, *track.Point, error) {
	g, move, err := s.viewedMove(c)
	if err != nil {
		return nil, nil, err
	}
	point, err := s.pointAfter(c.Request().Context(), &g.Game, move)
	return g, point, err
}

// pointAfter returns the game as it stood after a move.
func (s *server) pointAfter(ctx context.Context, g *play.Game, move int) (*track.Point, error) {
	leg, err := s.store.LegUntil(ctx, g, move)
	return leg.End(), ifMissing(err, errGame)
}

func (s *server) replayPage(c echo.Context) error {
	if g, err := s.askedGame(c); err == nil && g.sight.Sealed && g.viewer == play.Owner {
		return s.showSealed(c, &g.Game)
	}
	g, point, err := s.viewedPoint(c)
	if err != nil {
		return err
	}
	move, end, now := point.Moves, g.State(), s.now()
	breaks, err := s.store.Breaks(c.Request().Context(), &g.Game, end.Moves)
	if err != nil {
		return err
	}
	milestones, err := s.milestones(c.Request().Context(), &g.Game, breaks)
	if err != nil {
		return err
	}
	public := g.Sight(play.Public, now).Replay
	view := &templates.Replay{
		Still: stillOf(&g.Game, point, breaks, now), Mode: modeOf(&g.Game), Moves: end.Moves, Score: end.Score, PlayedAt: g.PlayedAt.UTC(),
		Milestones: milestones, URL: s.addresses.share(c.Request()).URL + templates.GamePath(g.Key),
		Stretch: track.LegMoves, Own: g.viewer == play.Owner, Closed: g.Closed(now),
		Private: public == play.Nothing, PublicToWin: public == play.UpToWin,
		MayChallenge: g.viewer == play.Owner && contest.MayChallenge(&g.Game, now) == nil,
	}
	if view.Own {
		view.Notice = importNotice(language(c), takeFlash(c))
	}
	line, err := s.lineAt(c.Request().Context(), &g.Game, move)
	if err != nil {
		return err
	}
	if view.Still.Analysis = analysisPath(g, line, move); g.sight.Review {
		report, err := s.reviews.Kept(c.Request().Context(), &g.Game)
		if err != nil {
			return err
		}
		view.Judgement, view.Timeline = s.judge(c, line, move, quickCells), timelineOf(&g.Game, report)
	}
	return render(c, http.StatusOK, templates.ReplayPage(s.page(c), view))
}

// replayFrames answers with the frames of the whole leg that holds a move.
func (s *server) replayFrames(c echo.Context) error {
	g, move, err := s.viewedMove(c)
	if err != nil {
		return err
	}
	leg, err := s.store.LegWith(c.Request().Context(), &g.Game, move)
	if err != nil {
		return ifMissing(err, errGame)
	}
	breaks, err := s.store.Breaks(c.Request().Context(), &g.Game, leg.End().Moves)
	if err != nil {
		return err
	}
	var stills []templates.Still
	for point, line := range study.Moves(&leg) {
		still := stillOf(&g.Game, &point, breaks, s.now())
		still.Analysis = analysisPath(g, line, point.Moves)
		stills = append(stills, still)
	}
	return render(c, http.StatusOK, templates.Stills(language(c), stills))
}

const bigTile game.Tile = 7 // 128

// milestones returns the first making of each big tile: from 128 up, or in a
// small game the three largest.
func (s *server) milestones(ctx context.Context, g *play.Game, breaks track.Breaks) ([]templates.Milestone, error) {
	legs, err := s.store.Breakthroughs(ctx, g)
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
func (s *server) practise(c echo.Context) (string, error) {
	g, move, err := s.viewedMove(c)
	if err != nil {
		return "", err
	}
	if g.OutOfMoves() && move == g.State().Moves {
		move = max(move-1, 0)
	}
	point, err := s.pointAfter(c.Request().Context(), &g.Game, move)
	if err != nil {
		return "", err
	}
	before, _, err := s.start(c, play.Setup{Rules: point.Rules, Position: &point.Board})
	if err == nil && before.Game.UnderWay(s.now()) && !before.Game.Untouched() {
		s.setCookie(c, flashCookie, flashKept)
	}
	return "/", err
}
