package ranks

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"live2048/templates/board"
	templates "live2048/templates/ranks"
	"live2048/web/internal/fault"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/ranking"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

const leadersShown = 25

func (h *Pages) leaderboardPage(c *request.Context) error {
	ctx := c.Ctx()
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	usual := c.DefaultSetup()
	if player.ID != 0 {
		usual = player.Game.SameSetup()
	}
	setup, err := c.ParseSetup(cmp.Or(c.QueryParam("rules"), usual.Rules.String()), cmp.Or(c.QueryParam("size"), usual.Size.String()), "")
	if err != nil {
		return err
	}
	period := cmp.Or(ranking.Period(c.QueryParam("period")), ranking.AllTime)
	if !slices.Contains(ranking.Periods(), period) {
		return problem.New(http.StatusBadRequest, "period", problem.Quote(string(period)))
	}

	shown := &templates.Leaderboard{
		Mode: board.Mode{Rules: setup.Rules, Size: setup.Size}, Period: string(period), Profile: present.Profile(player),
		HasSpeeds: ranking.HasSpeeds(setup.Size),
	}
	fill := func(rows *templates.Ranking, measure ranking.Measure) error {
		return fault.Catch(func() (err error) {
			*rows, err = h.ranking(ctx, ranking.Of(measure, setup.Rules.String(), setup.Size.String(), period, c.Now()), player)
			return err
		})
	}
	// Far down a long leaderboard, counting the rows above takes a while.
	var speedsErr error
	var both sync.WaitGroup
	if shown.HasSpeeds {
		both.Go(func() { speedsErr = fill(&shown.Speeds, ranking.BySpeed) })
	}
	if !player.Listed() {
		both.Wait() // all their games are read for each, which must not take two cores
	}
	scoresErr := fill(&shown.Scores, ranking.ByScore)
	both.Wait()
	if err := errors.Join(scoresErr, speedsErr); err != nil {
		return err
	}
	return c.Show(http.StatusOK, templates.LeaderboardPage(c.Page(), shown))
}

// ranking returns the top of a leaderboard, with the visitor's own row where it belongs, or else below.
func (h *Pages) ranking(ctx context.Context, on ranking.Leaderboard, player *store.Player) (templates.Ranking, error) {
	ranks, err := h.Store.Leaders(ctx, on, leadersShown)
	if err != nil {
		return nil, err
	}
	isOwn := func(rank store.Rank) bool { return rank.PlayerID == player.ID }
	if player.ID != 0 && !slices.ContainsFunc(ranks, isOwn) {
		own, err := h.Store.RankOf(ctx, on, player)
		if err == nil {
			at := slices.IndexFunc(append(ranks, own), func(rank store.Rank) bool { return rank.Value < own.Value || isOwn(rank) })
			ranks = slices.Insert(ranks, at, own)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	var rows templates.Ranking
	for i, rank := range ranks {
		rows = append(rows, templates.Rank{
			Number: rank.Number, Name: rank.Name, Key: rank.GameKey, Score: rank.Value, Time: -time.Duration(rank.Value) * time.Millisecond,
			Own: isOwn(rank), Top: rank.Top, Apart: isOwn(rank) && i == leadersShown, Unlisted: isOwn(rank) && !player.Listed(),
		})
	}
	return rows, nil
}

// gameRank tells the player of a game that has stopped where they stand. It is empty if the game does not rank.
func (h *Pages) gameRank(c *request.Context) error {
	g, err := c.OwnGame()
	if err != nil {
		return err
	}
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	credit, setup, measure, at := g.CountsFor(), g.SameSetup(), ranking.ByScore, g.PlayedAt
	if !g.OutOfMoves() && !credit.DailyResults { // the daily ranks by score alone
		measure, at = ranking.BySpeed, g.Win.At
	}
	boards := map[string]ranking.Leaderboard{}
	if credit.DailyResults {
		boards["daily"] = ranking.OfDaily(g.Contest)
	} else if credit.Leaderboards && at != 0 {
		boards["all"] = ranking.Of(measure, setup.Rules.String(), setup.Size.String(), ranking.AllTime, at)
		if at.Day() == c.Now().Day() {
			boards["today"] = ranking.Of(measure, setup.Rules.String(), setup.Size.String(), ranking.Today, at)
		}
	}

	// The widest leaderboard on which this game is the player's entry, or else the narrowest.
	shown := board.GameRank{Mode: present.Mode(g), Unlisted: !player.Listed(), BySpeed: measure == ranking.BySpeed}
	for _, span := range []string{"daily", "all", "today"} {
		if on, ok := boards[span]; ok && !shown.ByThisGame && !player.Banned {
			switch rank, err := h.Store.RankOf(c.Ctx(), on, player); {
			case err == nil:
				shown.Span, shown.Number, shown.ByThisGame = span, rank.Number, rank.GameKey == g.Key
			case !errors.Is(err, store.ErrNotFound):
				return err
			}
		}
	}
	return c.Show(http.StatusOK, board.RankLine(c.Language(), shown))
}
