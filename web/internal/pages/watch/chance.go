package watch

import (
	"context"
	"errors"
	"time"

	"live2048/game"
	templates "live2048/templates/watch"
	"live2048/web/internal/coaching"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/request"
)

// maxChanceWait is how long a spectator's board waits for the coach. After that it goes without the chance.
const maxChanceWait = 200 * time.Millisecond

// chanceSource returns nil unless the request asks for the chance. That is worked out once for a view, however many watch it.
func (h *Pages) chanceSource(c *request.Context) frames.ChanceSource {
	if c.QueryParam("chance") != "on" {
		return nil
	}
	asker := c.Background()
	return func(view *live.View) templates.Chance {
		switch g := &view.Game; {
		case errors.Is(g.MayAdvise(), play.ErrUnaided): // a racer could open it beside their game
			return templates.Chance{Lack: templates.Unaided}
		case g.OutOfMoves():
			return templates.Chance{Lack: templates.Ended}
		}
		chance, _ := live.Once(&view.Renderings, "chance", func() (templates.Chance, error) {
			ctx, cancel := context.WithTimeout(asker, maxChanceWait)
			defer cancel()
			chance, err := h.chanceIn(ctx, view)
			if err != nil {
				return templates.Chance{Lack: templates.Busy}, nil
			}
			return chance, nil
		})
		return chance
	}
}

// chanceIn returns the chance at the player's level, or where that has none the coach's. It names no move.
func (h *Pages) chanceIn(ctx context.Context, view *live.View) (chance templates.Chance, err error) {
	level := coaching.ByCoach // in the coach's own game
	if view.Game.Origin != play.Exhibition {
		if level, err = h.Levels.Of(ctx, view.ID); err != nil {
			return chance, err
		}
	}
	g := view.Game.State().Continue()
	shown := coaching.View{Level: level}.On(g)
	if chance.Goal, chance.Share, err = h.Coach.Chance(ctx, g, shown); chance.Goal == game.Empty {
		chance.Lack = templates.NoGoal
	}
	chance.Level = shown.Level
	return chance, err
}
