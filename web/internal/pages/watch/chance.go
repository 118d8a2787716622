package watch

import (
	"context"
	"errors"
	"time"

	templates "live2048/templates/watch"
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
			advice, err := h.Coach.Analyse(ctx, view.Game.State().Continue())
			if err != nil {
				return templates.Chance{Lack: templates.Busy}, nil
			}
			return templates.ChanceOf(&advice.Advice), nil
		})
		return chance
	}
}
