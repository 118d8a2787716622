package web

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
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
		err = s.fillHistory(c.Request().Context(), history, &table.View().Seat)
	}
	if err != nil && !errors.Is(err, errNoPlayer) { // a stranger's history is empty
		return err
	}
	return render(c, http.StatusOK, templates.HistoryPage(s.page(c), history))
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

func (s *server) fillHistory(ctx context.Context, h *templates.History, seat *store.Seat) error {
	filter := store.Filter{PlayerID: seat.Game.PlayerID, Rules: h.Rules, Size: h.Size}
	if seat.Game.Untouched() {
		filter.Without = seat.Game.ID
	}
	games, gamesErr := s.store.Games(ctx, filter, (h.Page-1)*gamesPerPage, gamesPerPage+1)
	kinds, kindsErr := s.store.Kinds(ctx, filter, seat)
	tallies, talliesErr := s.store.Tallies(ctx, filter)
	results, resultsErr := s.store.Results(ctx, filter, chartedGames)

	h.More = len(games) > gamesPerPage
	for i := range min(len(games), gamesPerPage) {
		g := &games[i]
		h.Games = append(h.Games, templates.Listing{
			Board: boardOf(g), Mode: modeOf(g), PlayedAt: g.PlayedAt.UTC(), Current: g.ID == seat.Game.ID, Closed: g.Closed(),
		})
	}
	for _, k := range kinds {
		h.Kinds = append(h.Kinds, templates.Kind{Mode: templates.Mode{Rules: k.Rules, Size: k.Size}, Best: k.Best})
	}
	for _, r := range results {
		h.Results = append(h.Results, templates.Result(r))
	}
	h.Reached = reached(tallies)
	return errors.Join(gamesErr, kindsErr, talliesErr, resultsErr)
}

// reached returns for the largest tiles in how many games each was made.
func reached(tallies []store.Tally) []templates.Reached {
	if len(tallies) == 0 {
		return nil
	}
	var rows []templates.Reached
	for tile := tallies[0].Top; tile > 1 && len(rows) < tilesListed; tile-- {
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

// changeOwnGame runs change on the player's table for their game in the path, and redirects.
func (s *server) changeOwnGame(c echo.Context, then string, change func(*live.Table, *store.Game) error) error {
	g, err := s.knownGame(c)
	switch {
	case err != nil:
		return err
	case !g.own && g.Closed():
		return refuse(http.StatusForbidden, "not_yours")
	case !g.own:
		return errGame
	}
	table, err := s.hub.Open(c.Request().Context(), g.PlayerID)
	if err != nil {
		return err
	}
	defer table.Close()
	if err := change(table, &g.Game); err != nil {
		return err
	}
	return seeOther(c, then)
}

func (s *server) resumeGame(c echo.Context) error {
	return s.changeOwnGame(c, "/", func(table *live.Table, g *store.Game) error {
		if g.Origin == store.Imported {
			return refuse(http.StatusBadRequest, "imported")
		}
		return table.Resume(c.Request().Context(), actorOf(c), g)
	})
}

func (s *server) deleteGame(c echo.Context) error {
	return s.changeOwnGame(c, "/history", func(table *live.Table, g *store.Game) error {
		return table.DeleteGame(c.Request().Context(), actorOf(c), g.ID)
	})
}

func (s *server) deletePlayer(c echo.Context) error {
	table, err := s.ownTable(c)
	if err == nil {
		defer table.Close()
		err = table.DeletePlayer(c.Request().Context())
	}
	if err != nil && !errors.Is(err, errNoPlayer) { // a stranger has nothing to delete
		return err
	}
	// The cookie stays: it proves nobody now, and an open tab may have replaced it already.
	return seeOther(c, "/history")
}
