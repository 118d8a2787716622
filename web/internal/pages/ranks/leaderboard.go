package ranks

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"live2048/game"
	"live2048/templates/board"
	templates "live2048/templates/ranks"
	"live2048/templates/ui"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/ranking"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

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
		Tiles: ranking.SpeedTiles(setup.Size), AnyPace: h.AnyPace,
	}
	if shown.Tile, err = askedTile(c.QueryParam("tile"), setup.Size); err != nil {
		return err
	}
	by := func(measure ranking.Measure) ranking.Leaderboard {
		return ranking.Of(measure, setup.Rules.String(), setup.Size.String(), period, c.Now())
	}
	var scoresErr, speedsErr error
	if shown.Scores, scoresErr = h.ranking(c, by(ranking.ByScore), player); shown.Tile != game.Empty {
		shown.Speeds, speedsErr = h.ranking(c, by(ranking.BySpeed(shown.Tile)), player)
	}
	shown.Held, err = h.lastHeld(ctx, player, func(g *play.Game) bool { return !g.InContest() && g.SameSetup() == setup })
	if err := errors.Join(scoresErr, speedsErr, err); err != nil {
		return err
	}
	return c.Show(http.StatusOK, templates.LeaderboardPage(c.Page(), shown))
}

// askedTile reads the tile of the fastest runs, which may be left out.
func askedTile(text string, size game.Size) (game.Tile, error) {
	if text == "" {
		return ranking.UsualSpeedTile(size), nil
	}
	for _, tile := range ranking.SpeedTiles(size) {
		if strconv.FormatInt(tile.Value(), 10) == text {
			return tile, nil
		}
	}
	return game.Empty, problem.New(http.StatusBadRequest, "speed_tile", problem.Quote(text), size.String())
}

// lastHeld returns the player's latest game that is held back and belongs on the page, or nil.
func (h *Pages) lastHeld(ctx context.Context, player *store.Player, belongs func(*play.Game) bool) (*templates.Held, error) {
	games, err := h.Store.HeldGames(ctx, player.ID)
	for i := range games {
		if g := &games[i]; belongs(g) {
			return &templates.Held{Score: g.State().Score, Ruling: string(g.Ruling)}, nil
		}
	}
	return nil, err
}

// ranking returns the top of a leaderboard, with the visitor's own row where it belongs, or else below.
func (h *Pages) ranking(c *request.Context, on ranking.Leaderboard, player *store.Player) (templates.Ranking, error) {
	ranks, err := h.Store.Leaders(c.Ctx(), on)
	if err != nil {
		return nil, err
	}
	isOwn := func(rank store.Rank) bool { return rank.PlayerID == player.ID }
	if player.ID != 0 && !slices.ContainsFunc(ranks, isOwn) {
		own, err := h.Store.RankOf(c.Ctx(), on, player)
		if err == nil {
			at := slices.IndexFunc(append(ranks, own), func(rank store.Rank) bool { return rank.Value < own.Value || isOwn(rank) })
			ranks = slices.Insert(ranks, at, own)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	var rows templates.Ranking
	for i := range ranks {
		row := rowOf(&ranks[i], isOwn(ranks[i]), c.Now())
		if isOwn(ranks[i]) {
			row.Own, row.Apart, row.Unlisted, row.Awaits = true, i == ranking.Shown, !player.Listed(), player.Listed() && ranks[i].Awaits()
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// rowOf links a rank to what the reader may see of its game.
func rowOf(rank *store.Rank, isOwn bool, now play.Time) templates.Rank {
	row := templates.Rank{Number: rank.Number, Name: rank.PublicName(), Link: rank.PublicLink, Score: rank.Value, Top: rank.Top}
	subject := rank.Leaderboard.Subject()
	if subject.Tile != game.Empty {
		row.Time = -time.Duration(rank.Value) * time.Millisecond
	}
	switch {
	case subject.Day == now.Day(): // its moves would reveal the new tiles
	case subject.Day != "" || rank.Finished || (subject.Tile == game.WinningTile && rank.Listed()):
		row.Path = ui.GamePath(rank.GameKey)
	case rank.Current && rank.Listed():
		row.Path, row.InPlay = present.WatchPath(rank.PublicLink), true
	case isOwn:
		row.Path = ui.GamePath(rank.GameKey)
	}
	return row
}
