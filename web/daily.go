package web

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store"
)

// playDaily starts or resumes today's attempt. A form for another day leads to that day's page, which says that it is over.
func (s *server) playDaily(c echo.Context) (string, error) {
	day := c.FormValue("day")
	err := s.withTable(c, func(table *live.Table) error { return table.PlayDaily(c.Request().Context(), actorOf(c), day) })
	if errors.Is(err, play.ErrTimeUp) {
		return "/daily?day=" + url.QueryEscape(day), nil
	}
	return "/", err
}

// leaveDaily goes back to the game that has been waiting.
func (s *server) leaveDaily(c echo.Context) (string, error) {
	return "/", s.withTable(c, func(table *live.Table) error {
		return table.LeaveContest(c.Request().Context(), actorOf(c), cmp.Or(c.FormValue("day"), s.now().Day()))
	})
}

func (s *server) dailyPage(c echo.Context) error {
	ctx, now := c.Request().Context(), s.now()
	name := cmp.Or(c.QueryParam("day"), now.Day())
	day, err := time.Parse(time.DateOnly, name)
	if err != nil || name > now.Day() {
		return refuse(http.StatusBadRequest, "day", quote(name), now.Day())
	}
	player, err := s.visitor(c)
	if err != nil {
		return err
	}
	daily := &templates.Daily{
		Day: day, Today: name == now.Day(), Profile: profileOf(player), URL: s.addresses.share(c.Request()).URL + "/daily",
	}
	if daily.Results, err = s.ranking(ctx, ranking.OfDaily(name), player); err != nil {
		return err
	}
	days, err := s.store.DaysPlayed(ctx, player.ID)
	if daily.Streak = contest.Streak(days, now); err != nil {
		return err
	}
	switch attempt, err := s.store.Attempt(ctx, name, player.ID); {
	case err == nil:
		daily.Attempt = new(boardOf(&attempt, play.Owner, now))
		if attempt.Closed(now) && !attempt.Untouched() && !attempt.Damaged {
			if daily.Standing, err = s.dailyStanding(c, &attempt); err != nil {
				return err
			}
		}
	case errors.Is(err, store.ErrAttempted):
		daily.Deleted = true
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	return render(c, http.StatusOK, templates.DailyPage(s.page(c), daily))
}

// dailyStanding compares a finished attempt with the others, and with the coach's levels.
func (s *server) dailyStanding(c echo.Context, attempt *play.Game) (*templates.DailyStanding, error) {
	ctx := c.Request().Context()
	field, err := s.store.FieldOf(ctx, attempt)
	if err != nil {
		return nil, err
	}
	daily, err := s.store.Daily(ctx, attempt.Contest)
	if err != nil {
		return nil, err
	}
	standing := &templates.DailyStanding{Place: field.Ahead + 1, Attempts: field.Others + 1}
	for _, level := range s.yardsticks.Of(ctx, &daily) {
		standing.Levels = append(standing.Levels, templates.Yardstick(level))
	}
	return standing, nil
}
