package races

import (
	"context"
	"net/http"
	"strconv"

	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// inRace makes an action of a write by a player to the race in the path.
func (h *Pages) inRace(write func(store *store.Store, ctx context.Context, key string, playerID int64) error) request.Action {
	return func(c *request.Context) (string, error) {
		return writeToRace(c, func(ctx context.Context, key string, playerID int64) error { return write(h.Store, ctx, key, playerID) })
	}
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
	return writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return h.Store.SetDoor(ctx, key, playerID, closed)
	})
}

// removalPage asks the host first, as a list of names moves under their finger.
func (h *Pages) removalPage(c *request.Context) error {
	race, shown, err := h.viewedRace(c)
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
