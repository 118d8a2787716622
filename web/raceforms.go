package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"live2048/game/coach/rival"
	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/store"
)

// These are the forms by which a player comes into a race.

func (h *racesPages) createRace(c *Context) (string, error) {
	plan, err := h.parsePlan(c)
	if err != nil {
		return "", err
	}
	return h.enterRace(c, &contest.Race{}, func(ctx context.Context, playerID int64, name string) (key string, err error) {
		if plan.Rival == "" {
			return h.store.CreateRace(ctx, plan, playerID, name)
		}
		err = h.ghosts.Make(c.ctx(), func() (err error) {
			key, err = h.store.CreateRace(ctx, plan, playerID, name)
			return err
		})
		return key, err
	})
}

func (h *racesPages) parsePlan(c *Context) (plan contest.Plan, err error) {
	setup, err := c.parseSetup(c.FormValue("rules"), c.FormValue("size"), "")
	if err != nil {
		return plan, err
	}
	goal, ok := contest.ParseGoal(cmp.Or(c.FormValue("goal"), contest.DefaultGoal))
	if !ok {
		return plan, refuse(http.StatusBadRequest, "goal", quote(c.FormValue("goal")))
	}
	plan.Terms = contest.Terms{Rules: setup.Rules, Size: setup.Size, Goal: goal}

	places := cmp.Or(strings.TrimSpace(c.FormValue("places")), strconv.Itoa(contest.UsualPlaces))
	if plan.Places, err = strconv.Atoi(places); err != nil || plan.Places < contest.MinEntrants || plan.Places > contest.MaxPlaces {
		return plan, refuse(http.StatusBadRequest, "places", quote(places), contest.MinEntrants, contest.MaxPlaces)
	}
	if plan.HostWatches, err = either(c, "host", "watches", "plays"); err != nil {
		return plan, err
	}
	if plan.AtOnce, err = either(c, "start", "now", "later"); err != nil || c.FormValue("rival") == "" {
		return plan, err
	}
	plan.Rival, err = askedRival(c)
	return plan, err
}

// either reads a field that has two values. Left out, it means no.
func either(c *Context, name, yes, no string) (bool, error) {
	value := cmp.Or(c.FormValue(name), no)
	if value != yes && value != no {
		return false, refuse(http.StatusBadRequest, "either", quote(value), name, yes, no)
	}
	return value == yes, nil
}

func askedRival(c *Context) (rival.Level, error) {
	level := rival.Level(c.FormValue("rival"))
	if !level.Valid() {
		return "", refuse(http.StatusBadRequest, "rival", quote(string(level)))
	}
	return level, nil
}

func (h *racesPages) joinRace(c *Context) (string, error) {
	race, err := h.askedRace(c)
	if err != nil {
		return "", err
	}
	return h.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (string, error) {
		return race.Key, h.store.JoinRace(ctx, race.Key, playerID, name)
	})
}

// rematch enters the player in the one race that follows this one. After a try at a challenge, that is another try.
func (h *racesPages) rematch(c *Context) (string, error) {
	race, err := h.askedRace(c)
	if err != nil {
		return "", err
	}
	if race.Challenge != "" {
		return h.tryChallenge(c, race.Challenge, &race.Race)
	}
	return h.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (key string, err error) {
		if !race.RematchNeedsGhost() {
			return h.store.Rematch(ctx, &race.Race, playerID, name)
		}
		err = h.ghosts.Make(c.ctx(), func() (err error) {
			key, err = h.store.Rematch(ctx, &race.Race, playerID, name)
			return err
		})
		return key, err
	})
}

// enterRace runs enter for the request's player, with the name that they have
// typed, or else have in the race that they come from, or else their usual one.
func (h *racesPages) enterRace(
	c *Context, from *contest.Race, enter func(ctx context.Context, playerID int64, name string) (key string, err error),
) (string, error) {
	ctx := c.ctx()
	view, err := c.ownView()
	if err != nil {
		return "", err
	}
	name, err := h.usualRacerName(ctx, &view.Player)
	if lane := from.Lane(view.ID); lane >= 0 {
		name = from.Entrants[lane].Name
	}
	if err == nil {
		name, err = c.sentName(name)
	}
	if err != nil {
		return "", err
	}
	key, err := enter(ctx, view.ID, name)
	return templates.RacePath(key), ifMissing(err, errRace)
}

// offeredName returns the name with which a race's form is filled in.
func (h *racesPages) offeredName(c *Context) (string, error) {
	player, err := c.visitor()
	if typed := c.typedName(); err != nil || typed != "" {
		return typed, err
	}
	return h.usualRacerName(c.ctx(), player)
}

// usualRacerName returns a player's public name or, if they have none, that of their last race.
func (h *racesPages) usualRacerName(ctx context.Context, p *store.Player) (string, error) {
	if p.ID == 0 || p.Name != "" {
		return p.Name, nil
	}
	return h.store.RacerName(ctx, p.ID)
}
