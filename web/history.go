package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/game"
	"live2048/templates"
	"live2048/templates/i18n"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	gamesPerPage = 18
	chartedGames = 200
	tilesListed  = 5
)

func (s *server) historyPage(c echo.Context) error {
	history, err := s.askedHistory(c)
	if err != nil {
		return err
	}
	table, err := s.ownTable(c)
	if err == nil {
		defer table.Close()
		err = s.fillHistory(c.Request().Context(), history, &table.View().Player)
	}
	if err != nil && !errors.Is(err, errNoPlayer) { // a stranger's history is empty
		return err
	}
	history.Notice = historyNotice(language(c), takeFlash(c))
	return render(c, http.StatusOK, templates.HistoryPage(s.page(c), history))
}

func historyNotice(l *i18n.Language, flash string) string {
	switch flash {
	case flashSignedOut:
		return l.Text("data.signed_out")
	case flashDeleted:
		return l.Text("history.deleted")
	default:
		return importNotice(l, flash)
	}
}

// askedHistory returns an empty history with the request's filter and page.
func (s *server) askedHistory(c echo.Context) (*templates.History, error) {
	setup, err := s.parseSetup(c.QueryParam("rules"), c.QueryParam("size"), "")
	if err != nil {
		return nil, err
	}
	h := &templates.History{Page: 1}
	if c.QueryParam("rules") != "" {
		h.Rules = setup.Rules.String()
	}
	if c.QueryParam("size") != "" {
		h.Size = setup.Size.String()
	}
	if text := c.QueryParam("page"); text != "" {
		page, err := strconv.ParseUint(text, 10, 24)
		if err != nil || page == 0 {
			return nil, refuse(http.StatusBadRequest, "page", quote(text))
		}
		h.Page = int(page)
	}
	return h, nil
}

func (s *server) fillHistory(ctx context.Context, h *templates.History, player *store.Player) error {
	filter, now := store.Filter{Player: player, Rules: h.Rules, Size: h.Size}, s.now()
	games, gamesErr := s.store.Games(ctx, filter, (h.Page-1)*gamesPerPage, gamesPerPage+1)
	bests, bestsErr := s.store.Bests(ctx, player)
	tallies, talliesErr := s.store.Tallies(ctx, filter)
	scores, scoresErr := s.store.FinalScores(ctx, filter, chartedGames)
	merging, mergingErr := s.store.Merging(ctx, player.ID)

	h.HasRecoveryCode, h.Merging = player.RecoveryAt != 0, merging
	h.More = len(games) > gamesPerPage
	for i := range min(len(games), gamesPerPage) {
		g := &games[i]
		sight := g.Sight(play.Owner, now)
		h.Games = append(h.Games, templates.Listing{
			Board: boardOf(g, play.Owner, now), Mode: modeOf(g), PlayedAt: g.PlayedAt.UTC(),
			Current: g.ID == player.Game.ID, Closed: g.Closed(now), Sealed: sight.Sealed, Review: sight.Review,
		})
	}
	for _, best := range bests {
		h.Bests = append(h.Bests, templates.Best{Mode: templates.Mode{Rules: best.Rules, Size: best.Size}, Score: best.Score})
	}
	for _, final := range scores {
		h.Scores = append(h.Scores, templates.FinalScore{Score: final.Score, EndedAt: final.EndedAt.UTC()})
	}
	h.Reached = reached(tallies)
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
func (s *server) changeOwnGame(c echo.Context, change func(*live.Table, context.Context, live.Actor, *play.Game) error) error {
	ctx := c.Request().Context()
	g, err := s.askedGame(c)
	switch {
	case err != nil:
		return err
	case g.viewer != play.Owner && g.sight.Replay == play.Whole:
		return refuse(http.StatusForbidden, "not_yours")
	case g.viewer != play.Owner:
		return errGame
	}
	table, err := s.hub.Open(ctx, g.PlayerID)
	if err == nil {
		defer table.Close()
		err = change(table, ctx, actorOf(c), &g.Game)
	}
	return ifMissing(err, errGame)
}

func (s *server) resumeGame(c echo.Context) (string, error) {
	return "/", s.changeOwnGame(c, (*live.Table).Resume)
}

func (s *server) deleteGame(c echo.Context) (string, error) {
	err := s.changeOwnGame(c, (*live.Table).DeleteGame)
	if err == nil {
		s.setCookie(c, flashCookie, flashDeleted)
	}
	return "/history", err
}

// deletePlayer leaves the cookie: it proves nobody now, and an open tab may have replaced it already.
func (s *server) deletePlayer(c echo.Context) (string, error) {
	if err := s.changePlayer(c, s.store.DeletePlayer); !errors.Is(err, errNoPlayer) { // a stranger has nothing to delete
		return "/history", err
	}
	return "/history", nil
}
