package web

import (
	"cmp"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

func (s *server) playDaily(c echo.Context) error {
	err := s.withTable(c, func(table *live.Table) error { return table.PlayDaily(c.Request().Context(), actorOf(c)) })
	if err != nil {
		return err
	}
	return seeOther(c, "/")
}

// leaveDaily goes back to the game that has been waiting.
func (s *server) leaveDaily(c echo.Context) error {
	err := s.withTable(c, func(table *live.Table) error {
		return table.LeaveContest(c.Request().Context(), actorOf(c), cmp.Or(c.FormValue("day"), store.DayOf(store.Now())))
	})
	if err != nil {
		return err
	}
	return seeOther(c, "/")
}

func (s *server) dailyPage(c echo.Context) error {
	ctx, today := c.Request().Context(), store.DayOf(store.Now())
	name := cmp.Or(c.QueryParam("day"), today)
	day, err := time.Parse(time.DateOnly, name)
	if err != nil || name > today {
		return refuse(http.StatusBadRequest, "day", quote(name), today)
	}
	seat, err := s.visitorSeat(c)
	if err != nil {
		return err
	}
	daily := &templates.Daily{Day: day, Today: name == today, Profile: profileOf(seat), URL: s.addresses.share(c.Request()).URL + "/daily"}
	if daily.Results, err = s.ranking(ctx, store.DailyBoard(name), seat); err != nil {
		return err
	}
	switch attempt, err := s.store.Attempt(ctx, name, seat.Game.PlayerID); {
	case err == nil:
		daily.Attempt = new(boardOf(&attempt))
	case errors.Is(err, store.ErrAttempted):
		daily.Deleted = true
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	return render(c, http.StatusOK, templates.DailyPage(s.page(c), daily))
}
