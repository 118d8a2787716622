package races

import (
	"context"
	"net/http"
	"strconv"

	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// A rule is what a player does to a race.
type rule func(race *contest.Race, playerID int64, now play.Time) error

func (r rule) of(playerID int64) store.RaceRule {
	return func(race *contest.Race, now play.Time) error { return r(race, playerID, now) }
}

// always makes a rule of what cannot be refused.
func always(apply func(*contest.Race, int64, play.Time)) rule {
	return func(race *contest.Race, playerID int64, now play.Time) error {
		apply(race, playerID, now)
		return nil
	}
}

// A change applies a rule of the request's player to the race or the series in the path.
type change func(*request.Context, rule) (path string, err error)

// by makes an action of a rule that needs no fields.
func (apply change) by(r rule) request.Action {
	return func(c *request.Context) (string, error) { return apply(c, r) }
}

func (apply change) setPlaces(c *request.Context) (string, error) {
	places, err := parsePlaces(c.FormValue("places"))
	if err != nil {
		return "", err
	}
	return apply(c, func(race *contest.Race, by int64, _ play.Time) error { return race.SetPlaces(by, places) })
}

func (h *Pages) changeRace(c *request.Context, r rule) (string, error) {
	return writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return h.Store.ChangeRace(ctx, key, r.of(playerID))
	})
}

func writeToRace(c *request.Context, write func(ctx context.Context, key string, playerID int64) error) (string, error) {
	key := c.Param("key")
	err := c.ChangePlayer(func(ctx context.Context, playerID int64) error { return write(ctx, key, playerID) })
	return ui.RacePath(key), problem.IfMissing(err, problem.ErrNoRace)
}

func (h *Pages) inviteCoach(c *request.Context) (string, error) {
	level, err := askedRival(c)
	if err != nil {
		return "", err
	}
	return writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		race, err := h.Store.Race(ctx, key)
		if err == nil {
			err = race.MayInvite(playerID) // checked again in the write; this spares the coach a game
		}
		if err != nil {
			return err
		}
		ghost, err := h.Ghosts.OfCoach(ctx, &race.Contest, level)
		if err != nil {
			return err
		}
		return h.Store.InviteCoach(ctx, key, playerID, ghost)
	})
}

func (h *Pages) setDoor(c *request.Context) (string, error) {
	closed, err := either(c, "door", "closed", "open")
	if err != nil {
		return "", err
	}
	return h.changeRace(c, func(race *contest.Race, by int64, _ play.Time) error { return race.SetDoor(by, closed) })
}

// removalPage asks the host first, as a list of names moves under their finger.
func (h *Pages) removalPage(c *request.Context) error {
	race, shown, err := h.viewRace(c, c.Param("key"))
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
		return c.SeeOther(ui.RacePath(race.Key))
	}
	return c.Show(http.StatusOK, templates.RemovalPage(racersPage(c, race.Key), shown, &shown.Racers[lane]))
}

func (h *Pages) removeEntrant(c *request.Context) (string, error) {
	ticket, err := askedTicket(c)
	if err != nil {
		return "", err
	}
	return writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return h.Store.RemoveEntrant(ctx, key, playerID, ticket)
	})
}

func askedTicket(c *request.Context) (int64, error) {
	ticket, err := strconv.ParseInt(c.FormValue("ticket"), 10, 64)
	if err != nil {
		return 0, problem.ErrForm
	}
	return ticket, nil
}
