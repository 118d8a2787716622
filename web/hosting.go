package web

import (
	"context"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/store"
)

// inRace makes an action of a write by a player to the race in the path.
func (s *server) inRace(write func(store *store.Store, ctx context.Context, key string, playerID int64) error) action {
	return func(c echo.Context) (string, error) {
		return s.writeToRace(c, func(ctx context.Context, key string, playerID int64) error { return write(s.store, ctx, key, playerID) })
	}
}

func (s *server) writeToRace(c echo.Context, write func(ctx context.Context, key string, playerID int64) error) (string, error) {
	key := c.Param("key")
	err := s.changePlayer(c, func(ctx context.Context, playerID int64) error { return write(ctx, key, playerID) })
	return templates.RacePath(key), ifMissing(err, errRace)
}

func (s *server) inviteCoach(c echo.Context) (string, error) {
	level, err := askedRival(c)
	if err != nil {
		return "", err
	}
	return s.writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return s.ghosts.Make(c.Request().Context(), func() error { return s.store.InviteCoach(ctx, key, playerID, level) })
	})
}

func (s *server) setDoor(c echo.Context) (string, error) {
	closed, err := either(c, "door", "closed", "open")
	if err != nil {
		return "", err
	}
	return s.writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return s.store.SetDoor(ctx, key, playerID, closed)
	})
}

// removalPage asks the host first, as a list of names moves under their finger.
func (s *server) removalPage(c echo.Context) error {
	race, shown, err := s.viewedRace(c)
	if err != nil {
		return err
	}
	if !shown.Hosting {
		return contest.ErrHostOnly
	}
	ticket, err := askedTicket(c)
	if err != nil {
		return err
	}
	lane := race.LaneOfTicket(ticket)
	if lane < 0 || !shown.MayRemove(lane) {
		return seeOther(c, templates.RacePath(race.Key))
	}
	return render(c, http.StatusOK, templates.RemovalPage(s.racersPage(c, race.Key), shown, &shown.Racers[lane]))
}

func (s *server) removeEntrant(c echo.Context) (string, error) {
	ticket, err := askedTicket(c)
	if err != nil {
		return "", err
	}
	return s.writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return s.store.RemoveEntrant(ctx, key, playerID, ticket)
	})
}

func askedTicket(c echo.Context) (int64, error) {
	ticket, err := strconv.ParseInt(c.FormValue("ticket"), 10, 64)
	if err != nil {
		return 0, errForm
	}
	return ticket, nil
}
