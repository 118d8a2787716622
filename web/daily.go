package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"time"

	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
)

// playDaily starts or resumes today's attempt. A form for another day leads to that day's page, which says that it is over.
func (h *ranksPages) playDaily(c *Context) (string, error) {
	day := c.FormValue("day")
	err := c.withTable(func(table *live.Table) error { return table.PlayDaily(c.ctx(), c.actor(), day) })
	if errors.Is(err, play.ErrTimeUp) {
		return "/daily?day=" + url.QueryEscape(day), nil
	}
	return "/", err
}

// leaveDaily goes back to the game that has been waiting.
func (h *ranksPages) leaveDaily(c *Context) (string, error) {
	return "/", c.withTable(func(table *live.Table) error {
		return table.LeaveContest(c.ctx(), c.actor(), cmp.Or(c.FormValue("day"), c.now().Day()))
	})
}

func (h *ranksPages) dailyPage(c *Context) error {
	ctx, now := c.ctx(), c.now()
	name := cmp.Or(c.QueryParam("day"), now.Day())
	day, err := time.Parse(time.DateOnly, name)
	if err != nil || name > now.Day() {
		return refuse(http.StatusBadRequest, "day", quote(name), now.Day())
	}
	player, err := c.visitor()
	if err != nil {
		return err
	}
	daily := &templates.Daily{
		Day: day, Today: name == now.Day(), Profile: profileOf(player), URL: c.share().URL + "/daily",
	}
	if daily.Results, err = h.ranking(ctx, ranking.OfDaily(name), player); err != nil {
		return err
	}
	days, err := h.store.DaysPlayed(ctx, player.ID)
	if daily.Streak = contest.Streak(days, now); err != nil {
		return err
	}
	switch attempt, err := h.store.Attempt(ctx, name, player.ID); {
	case err == nil:
		daily.Attempt = new(boardOf(&attempt, play.Owner, now))
		if attempt.Closed(now) && !attempt.Untouched() && !attempt.Damaged {
			if daily.Standing, err = h.dailyStanding(c, &attempt); err != nil {
				return err
			}
		}
	case errors.Is(err, store.ErrAttempted):
		daily.Deleted = true
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	return c.show(http.StatusOK, templates.DailyPage(c.page(), daily))
}

// dailyStanding compares a finished attempt with the others, and with the coach's levels.
func (h *ranksPages) dailyStanding(c *Context, attempt *play.Game) (*templates.DailyStanding, error) {
	ctx := c.ctx()
	field, err := h.store.FieldOf(ctx, attempt)
	if err != nil {
		return nil, err
	}
	daily, err := h.store.Daily(ctx, attempt.Contest)
	if err != nil {
		return nil, err
	}
	standing := &templates.DailyStanding{Place: field.Ahead + 1, Attempts: field.Others + 1}
	for _, level := range h.yardsticks.Of(ctx, &daily) {
		standing.Levels = append(standing.Levels, templates.Yardstick(level))
	}
	return standing, nil
}
