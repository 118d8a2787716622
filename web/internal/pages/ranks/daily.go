package ranks

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"time"

	templates "live2048/templates/ranks"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/ranking"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// playDaily starts or resumes today's attempt. A form for another day leads to that day's page, which says that it is over.
func playDaily(c *request.Context) (string, error) {
	day := c.FormValue("day")
	err := c.WithTable(func(table *live.Table) error { return table.PlayDaily(c.Ctx(), c.Actor(), day) })
	if errors.Is(err, play.ErrTimeUp) {
		return "/daily?day=" + url.QueryEscape(day), nil
	}
	return "/", err
}

// leaveDaily goes back to the game that has been waiting.
func leaveDaily(c *request.Context) (string, error) {
	return "/", c.WithTable(func(table *live.Table) error {
		return table.LeaveContest(c.Ctx(), c.Actor(), cmp.Or(c.FormValue("day"), c.Now().Day()))
	})
}

func (h *Pages) dailyPage(c *request.Context) error {
	ctx, now := c.Ctx(), c.Now()
	name := cmp.Or(c.QueryParam("day"), now.Day())
	day, err := time.Parse(time.DateOnly, name)
	if err != nil || name > now.Day() {
		return problem.New(http.StatusBadRequest, "day", problem.Quote(name), now.Day())
	}
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	daily := &templates.Daily{
		Day: day, Today: name == now.Day(), Profile: present.Profile(player), URL: c.Share().URL + "/daily",
	}
	if daily.Results, err = h.ranking(c, ranking.OfDaily(name), player); err != nil {
		return err
	}
	if daily.Held, err = h.lastHeld(ctx, player, func(g *play.Game) bool { return g.Contest == name }); err != nil {
		return err
	}
	days, err := h.Store.DaysPlayed(ctx, player.ID)
	if daily.Streak = contest.Streak(days, now); err != nil {
		return err
	}
	switch attempt, err := h.Store.Attempt(ctx, name, player.ID); {
	case err == nil:
		daily.Attempt = new(present.Board(&attempt, play.Owner, now))
		if attempt.Closed(now) && !attempt.Untouched() && !attempt.Damaged && !attempt.Ruling.Holds() {
			if daily.Standing, err = h.dailyStanding(c, &attempt); err != nil {
				return err
			}
		}
	case errors.Is(err, store.ErrAttempted):
		daily.Deleted = true
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	return c.Show(http.StatusOK, templates.DailyPage(c.Page(), daily))
}

// dailyStanding compares a finished attempt with the others, and with the coach's levels.
func (h *Pages) dailyStanding(c *request.Context, attempt *play.Game) (*templates.DailyStanding, error) {
	ctx := c.Ctx()
	field, err := h.Store.FieldOf(ctx, attempt)
	if err != nil {
		return nil, err
	}
	daily, err := h.Store.Daily(ctx, attempt.Contest)
	if err != nil {
		return nil, err
	}
	standing := &templates.DailyStanding{Place: field.Ahead + 1, Attempts: field.Others + 1}
	for _, level := range h.Yardsticks.Of(ctx, &daily) {
		standing.Levels = append(standing.Levels, templates.Yardstick(level))
	}
	return standing, nil
}
