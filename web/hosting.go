package web

import (
	"context"
	"net/http"
	"strconv"

	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/store"
)

// inRace makes an action of a write by a player to the race in the path.
func (h *racesPages) inRace(write func(store *store.Store, ctx context.Context, key string, playerID int64) error) action {
	return func(c *Context) (string, error) {
		return h.writeToRace(c, func(ctx context.Context, key string, playerID int64) error { return write(h.store, ctx, key, playerID) })
	}
}

func (h *racesPages) writeToRace(c *Context, write func(ctx context.Context, key string, playerID int64) error) (string, error) {
	key := c.Param("key")
	err := c.changePlayer(func(ctx context.Context, playerID int64) error { return write(ctx, key, playerID) })
	return templates.RacePath(key), ifMissing(err, errRace)
}

func (h *racesPages) inviteCoach(c *Context) (string, error) {
	level, err := askedRival(c)
	if err != nil {
		return "", err
	}
	return h.writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return h.ghosts.Make(c.ctx(), func() error { return h.store.InviteCoach(ctx, key, playerID, level) })
	})
}

func (h *racesPages) setDoor(c *Context) (string, error) {
	closed, err := either(c, "door", "closed", "open")
	if err != nil {
		return "", err
	}
	return h.writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return h.store.SetDoor(ctx, key, playerID, closed)
	})
}

// removalPage asks the host first, as a list of names moves under their finger.
func (h *racesPages) removalPage(c *Context) error {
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
		return c.seeOther(templates.RacePath(race.Key))
	}
	return c.show(http.StatusOK, templates.RemovalPage(h.racersPage(c, race.Key), shown, &shown.Racers[lane]))
}

func (h *racesPages) removeEntrant(c *Context) (string, error) {
	ticket, err := askedTicket(c)
	if err != nil {
		return "", err
	}
	return h.writeToRace(c, func(ctx context.Context, key string, playerID int64) error {
		return h.store.RemoveEntrant(ctx, key, playerID, ticket)
	})
}

func askedTicket(c *Context) (int64, error) {
	ticket, err := strconv.ParseInt(c.FormValue("ticket"), 10, 64)
	if err != nil {
		return 0, errForm
	}
	return ticket, nil
}
