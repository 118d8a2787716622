package web

import (
	"errors"
	"net/http"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/store"
)

// splits answers with the time at which a player's game has made each big tile, beside that of their best run.
// Breaks count, as they do on the leaderboard.
func (h *gamesPages) splits(c *Context) error {
	ctx := c.ctx()
	g, err := c.ownGame()
	if err != nil {
		return err
	}
	made, err := h.milestones(ctx, g, nil)
	if err != nil {
		return err
	}
	var best []templates.Milestone
	if run, err := h.store.BestRun(ctx, g); err == nil && g.CountsFor().Bests {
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
	return c.show(http.StatusOK, templates.Splits(c.language(), splits))
}

func milestoneOf(all []templates.Milestone, tile game.Tile) *templates.Milestone {
	for i := range all {
		if all[i].Tile == tile {
			return &all[i]
		}
	}
	return nil
}
