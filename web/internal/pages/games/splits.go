package games

import (
	"errors"
	"net/http"

	"live2048/game"
	templates "live2048/templates/games"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// splits answers with the time at which a player's game has made each big tile, beside that of their best run.
// Breaks count, as they do on the leaderboard.
func (h *Pages) splits(c *request.Context) error {
	ctx := c.Ctx()
	g, err := c.OwnGame()
	if err != nil {
		return err
	}
	made, err := h.milestones(ctx, g, nil)
	if err != nil {
		return err
	}
	var best []templates.Milestone
	if run, err := h.Store.BestRun(ctx, g); err == nil && g.CountsFor().Bests {
		if best, err = h.milestones(ctx, &run, nil); err != nil {
			return err
		}
	} else if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}

	var splits []templates.Split
	for tile, top := bigTile, g.State().Board.Top(); tile <= max(top+1, bigTile); tile++ {
		if split := (templates.Split{Tile: tile, Own: milestoneOf(made, tile), Best: milestoneOf(best, tile)}); split.Own != nil || (tile > top && split.Best != nil) {
			splits = append(splits, split)
		}
	}
	return c.Show(http.StatusOK, templates.Splits(c.Language(), splits))
}

func milestoneOf(all []templates.Milestone, tile game.Tile) *templates.Milestone {
	for i := range all {
		if all[i].Tile == tile {
			return &all[i]
		}
	}
	return nil
}
