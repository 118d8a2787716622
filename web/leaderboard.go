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
	"live2048/web/internal/fault"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
)

const leadersShown = 25

func (s *server) leaderboardPage(c echo.Context) error {
	ctx := c.Request().Context()
	setup, err := s.parseSetup(c.QueryParam("rules"), c.QueryParam("size"), "")
	if err != nil {
		return err
	}
	period := cmp.Or(ranking.Period(c.QueryParam("period")), ranking.AllTime)
	if !slices.Contains(ranking.Periods(), period) {
		return refuse(http.StatusBadRequest, "period", quote(string(period)))
	}
	player, err := s.visitor(c)
	if err != nil {
		return err
	}
	shown := &templates.Leaderboard{Mode: templates.Mode{Rules: setup.Rules, Size: setup.Size}, Period: string(period), Profile: profileOf(player)}
	fill := func(rows *templates.Ranking, measure ranking.Measure) error {
		return fault.Catch(func() (err error) {
			*rows, err = s.ranking(ctx, ranking.Of(measure, setup.Rules.String(), setup.Size.String(), period, s.now()), player)
			return err
		})
	}
	// Far down a long leaderboard, counting the rows above takes a while.
	var speedsErr error
	var both sync.WaitGroup
	if both.Go(func() { speedsErr = fill(&shown.Speeds, ranking.BySpeed) }); !player.Listed() {
		both.Wait() // all their games are read for each, which must not take two cores
	}
	scoresErr := fill(&shown.Scores, ranking.ByScore)
	both.Wait()
	if err := errors.Join(scoresErr, speedsErr); err != nil {
		return err
	}
	return render(c, http.StatusOK, templates.LeaderboardPage(s.page(c), shown))
}

// ranking returns the top of a leaderboard, and below it the visitor's own row if that is not among them.
func (s *server) ranking(ctx context.Context, on ranking.Leaderboard, player *store.Player) (templates.Ranking, error) {
	ranks, err := s.store.Leaders(ctx, on, leadersShown)
	if err != nil {
		return nil, err
	}
	isOwn := func(rank store.Rank) bool { return rank.PlayerID == player.ID }
	leaders := len(ranks)
	if player.ID != 0 && !slices.ContainsFunc(ranks, isOwn) {
		own, err := s.store.RankOf(ctx, on, player)
		if err == nil {
			ranks = append(ranks, own)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	var rows templates.Ranking
	for i, rank := range ranks {
		rows = append(rows, templates.Rank{
			Number: rank.Number, Name: rank.Name, Key: rank.GameKey, Score: rank.Value, Time: -time.Duration(rank.Value) * time.Millisecond,
			Own: isOwn(rank), Apart: i == leaders, Unlisted: isOwn(rank) && !player.Listed(),
		})
	}
	return rows, nil
}
