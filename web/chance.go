package web

import (
	"context"
	"errors"
	"time"

	"live2048/templates"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// chancePatience is how long a spectator's board waits for the coach. After that it goes without the chance.
const chancePatience = 200 * time.Millisecond

// chanceSource returns nil unless the request asks for the chance. That is worked out once for a view, however many watch it.
func (h *watchPages) chanceSource(c *Context) chanceSource {
	if c.QueryParam("chance") != "on" {
		return nil
	}
	asker := limit.Background(c.ctx())
	return func(view *live.View) templates.Chance {
		switch g := &view.Game; {
		case errors.Is(g.MayAdvise(), play.ErrUnaided): // a racer could open it beside their game
			return templates.Chance{Lack: templates.Unaided}
		case g.OutOfMoves():
			return templates.Chance{Lack: templates.Ended}
		}
		chance, _ := live.Once(&view.Renderings, "chance", func() (templates.Chance, error) {
			ctx, cancel := context.WithTimeout(asker, chancePatience)
			defer cancel()
			advice, err := h.coach.Analyse(ctx, view.Game.State().Continue())
			if err != nil {
				return templates.Chance{Lack: templates.Busy}, nil
			}
			return templates.ChanceOf(&advice.Advice), nil
		})
		return chance
	}
}
