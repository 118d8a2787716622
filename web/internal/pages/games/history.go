package games

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"live2048/game"
	"live2048/templates/board"
	templates "live2048/templates/games"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

const (
	gamesPerPage = 18
	chartedGames = 200
	tilesListed  = 5
)

func (h *Pages) historyPage(c *request.Context) error {
	history, err := askedHistory(c)
	if err != nil {
		return err
	}
	table, err := c.OwnTable()
	if err == nil {
		defer table.Close()
		err = h.fillHistory(c, history, &table.View().Player)
	}
	if err != nil && !errors.Is(err, problem.ErrNoPlayer) { // a stranger's history is empty
		return err
	}
	history.Notice = historyNotice(c.Language(), c.TakeFlash())
	return c.Show(http.StatusOK, templates.HistoryPage(c.Page(), history))
}

func historyNotice(l *i18n.Language, flash string) string {
	if flash == request.FlashDeleted {
		return l.Text("history.deleted")
	}
	return importNotice(l, flash)
}

// askedHistory returns an empty history with the request's filter and page.
func askedHistory(c *request.Context) (*templates.History, error) {
	setup, err := c.ParseSetup(c.QueryParam("rules"), c.QueryParam("size"), "")
	if err != nil {
		return nil, err
	}
	history := &templates.History{Page: 1}
	if c.QueryParam("rules") != "" {
		history.Rules = setup.Rules.String()
	}
	if c.QueryParam("size") != "" {
		history.Size = setup.Size.String()
	}
	if text := c.QueryParam("page"); text != "" {
		page, err := strconv.ParseUint(text, 10, 24)
		if err != nil || page == 0 {
			return nil, problem.New(http.StatusBadRequest, "page", problem.Quote(text))
		}
		history.Page = int(page)
	}
	return history, nil
}

func (h *Pages) fillHistory(c *request.Context, history *templates.History, player *store.Player) error {
	ctx := c.Ctx()
	filter, now := store.Filter{Player: player, Rules: history.Rules, Size: history.Size}, c.Now()
	games, gamesErr := h.Store.Games(ctx, filter, (history.Page-1)*gamesPerPage, gamesPerPage+1)
	bests, bestsErr := h.Store.Bests(ctx, player)
	tallies, talliesErr := h.Store.Tallies(ctx, filter)
	scores, scoresErr := h.Store.FinalScores(ctx, filter, chartedGames)
	merging, mergingErr := h.Store.Merging(ctx, player.ID)

	history.HasRecoveryCode, history.Merging = player.RecoveryAt != 0, merging
	history.More = len(games) > gamesPerPage
	for i := range min(len(games), gamesPerPage) {
		g := &games[i]
		sight := g.Sight(play.Owner, now)
		listing := templates.Listing{
			Board: present.Board(g, play.Owner, now), Mode: present.Mode(g), PlayedAt: g.PlayedAt.UTC(),
			Current: g.ID == player.Game.ID, Closed: g.Closed(now), Sealed: sight.Sealed, Review: sight.Review,
		}
		if g.Ruling.Holds() {
			listing.HeldAs = string(g.Ruling)
		}
		history.Games = append(history.Games, listing)
	}
	for _, best := range bests {
		history.Bests = append(history.Bests, templates.Best{Mode: board.Mode{Rules: best.Rules, Size: best.Size}, Score: best.Score})
	}
	for _, final := range scores {
		history.Scores = append(history.Scores, templates.FinalScore{Score: final.Score, EndedAt: final.EndedAt.UTC()})
	}
	history.Reached = reached(tallies)
	return errors.Join(gamesErr, bestsErr, talliesErr, scoresErr, mergingErr)
}

// reached returns for the largest tiles in how many games each was made.
func reached(tallies []store.Tally) []templates.Reached {
	var top game.Tile
	for _, tally := range tallies {
		top = max(top, tally.Top)
	}
	var rows []templates.Reached
	for tile := top; tile > 1 && len(rows) < tilesListed; tile-- {
		row := templates.Reached{Tile: tile}
		for _, tally := range tallies {
			row.Of += tally.Games
			if tally.Top >= tile {
				row.Games += tally.Games
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// changeOwnGame runs change on the player's table, for their game in the path.
func (h *Pages) changeOwnGame(c *request.Context, change func(*live.Table, context.Context, live.Actor, *play.Game) error) error {
	ctx := c.Ctx()
	g, err := c.AskedGame()
	switch {
	case err != nil:
		return err
	case g.Viewer != play.Owner && g.MaySee.Replay == play.Whole:
		return problem.New(http.StatusForbidden, "not_yours")
	case g.Viewer != play.Owner:
		return problem.ErrNoGame
	}
	table, err := h.Hub.Open(ctx, g.PlayerID)
	if err == nil {
		defer table.Close()
		err = change(table, ctx, c.Actor(), &g.Game)
	}
	return problem.IfMissing(err, problem.ErrNoGame)
}

func (h *Pages) resumeGame(c *request.Context) (string, error) {
	return "/", h.changeOwnGame(c, (*live.Table).Resume)
}

func (h *Pages) deleteGame(c *request.Context) (string, error) {
	err := h.changeOwnGame(c, (*live.Table).DeleteGame)
	if err == nil {
		c.SetFlash(request.FlashDeleted)
	}
	return "/history", err
}
