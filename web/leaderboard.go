package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/store"
)

const leadersShown = 25

func (s *server) leaderboardPage(c echo.Context) error {
	setup, err := s.parseSetup(c.QueryParam("rules"), c.QueryParam("size"), "")
	if err != nil {
		return err
	}
	period := cmp.Or(store.Period(c.QueryParam("period")), store.AllTime)
	if !slices.Contains(store.Periods(), period) {
		return refuse(http.StatusBadRequest, "period", quote(string(period)))
	}
	seat, err := s.visitorSeat(c)
	if err != nil {
		return err
	}
	ranking := func(measure store.Measure) (templates.Ranking, error) {
		board := store.BoardOf(measure, setup.Rules.String(), setup.Size.String(), period, store.Now())
		return s.ranking(c.Request().Context(), board, seat)
	}
	// Far down a long board, counting the rows above takes a while.
	var speeds templates.Ranking
	var speedsErr error
	var both sync.WaitGroup
	both.Go(func() { speeds, speedsErr = ranking(store.BySpeed) })
	scores, scoresErr := ranking(store.ByScore)
	both.Wait()
	if err := errors.Join(scoresErr, speedsErr); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.LeaderboardPage(s.page(c), &templates.Leaderboard{
		Mode: templates.Mode{Rules: setup.Rules, Size: setup.Size}, Period: string(period),
		Scores: scores, Speeds: speeds, Profile: profileOf(seat),
	}))
}

// ranking returns the top of a board, and below it the visitor's own row if that is not among them.
func (s *server) ranking(ctx context.Context, board store.Board, seat *store.Seat) (templates.Ranking, error) {
	standings, err := s.store.Leaders(ctx, board, leadersShown)
	if err != nil {
		return nil, err
	}
	isOwn := func(st store.Standing) bool { return st.PlayerID == seat.Game.PlayerID }
	leaders := len(standings)
	if seat.Game.PlayerID != 0 && !slices.ContainsFunc(standings, isOwn) {
		own, err := s.store.StandingOf(ctx, board, seat)
		if err == nil {
			standings = append(standings, own)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	var ranking templates.Ranking
	for i, st := range standings {
		ranking = append(ranking, templates.Standing{
			Rank: st.Rank, Name: st.Name, Key: st.GameKey, Score: st.Value, Time: -time.Duration(st.Value) * time.Millisecond,
			Own: isOwn(st), Apart: i == leaders, Unlisted: isOwn(st) && !seat.Listed(),
		})
	}
	return ranking, nil
}
