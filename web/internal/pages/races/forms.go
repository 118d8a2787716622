package races

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"live2048/game/coach/rival"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// These are the forms by which a player enters and leaves a race.

func (h *Pages) createRace(c *request.Context) (string, error) {
	plan, err := parsePlan(c)
	if err != nil {
		return "", err
	}
	return h.enterRace(c, &contest.Race{}, func(ctx context.Context, playerID int64, name string) (string, error) {
		draw, err := h.Ghosts.Draw(ctx, plan.Terms, plan.Rival)
		if err != nil {
			return "", err
		}
		return h.Store.CreateRace(ctx, plan, draw, playerID, name)
	})
}

func parsePlan(c *request.Context) (plan contest.Plan, err error) {
	setup, err := c.ParseSetup(c.FormValue("rules"), c.FormValue("size"), "")
	if err != nil {
		return plan, err
	}
	goal, ok := contest.ParseGoal(cmp.Or(c.FormValue("goal"), contest.DefaultGoal))
	if !ok {
		return plan, problem.New(http.StatusBadRequest, "goal", problem.Quote(c.FormValue("goal")))
	}
	plan.Terms = contest.Terms{Rules: setup.Rules, Size: setup.Size, Goal: goal}

	places := cmp.Or(strings.TrimSpace(c.FormValue("places")), strconv.Itoa(contest.UsualPlaces))
	if plan.Places, err = strconv.Atoi(places); err != nil || plan.Places < contest.MinEntrants || plan.Places > contest.MaxPlaces {
		return plan, problem.New(http.StatusBadRequest, "places", problem.Quote(places), contest.MinEntrants, contest.MaxPlaces)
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
func either(c *request.Context, name, yes, no string) (bool, error) {
	value := cmp.Or(c.FormValue(name), no)
	if value != yes && value != no {
		return false, problem.New(http.StatusBadRequest, "either", problem.Quote(value), name, yes, no)
	}
	return value == yes, nil
}

func askedRival(c *request.Context) (rival.Level, error) {
	level := rival.Level(c.FormValue("rival"))
	if !level.Valid() {
		return "", problem.New(http.StatusBadRequest, "rival", problem.Quote(string(level)))
	}
	return level, nil
}

func (h *Pages) joinRace(c *request.Context) (string, error) {
	race, err := h.askedRace(c)
	if err != nil {
		return "", err
	}
	return h.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (string, error) {
		return race.Key, h.Store.JoinRace(ctx, race.Key, playerID, name)
	})
}

// rematch enters the player in the one race that follows this one. After a try at a challenge, that is another try.
func (h *Pages) rematch(c *request.Context) (string, error) {
	race, err := h.askedRace(c)
	if err != nil {
		return "", err
	}
	if race.Challenge != "" {
		return h.tryChallenge(c, race.Challenge, &race.Race)
	}
	return h.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (string, error) {
		draw, err := h.Ghosts.Draw(ctx, race.Terms, race.RematchRival())
		if err != nil {
			return "", err
		}
		return h.Store.Rematch(ctx, &race.Race, draw, playerID, name)
	})
}

// enterRace runs enter for the request's player, with the name that they have
// typed, or else have in the race that they come from, or else their usual one.
func (h *Pages) enterRace(
	c *request.Context, from *contest.Race, enter func(ctx context.Context, playerID int64, name string) (key string, err error),
) (string, error) {
	ctx := c.Ctx()
	view, err := c.OwnView()
	if err != nil {
		return "", err
	}
	name, err := h.usualRacerName(ctx, &view.Player)
	if lane := from.Lane(view.ID); lane >= 0 {
		name = from.Entrants[lane].Name
	}
	if err == nil {
		name, err = c.SentName(name)
	}
	if err != nil {
		return "", err
	}
	key, err := enter(ctx, view.ID, name)
	return ui.RacePath(key), problem.IfMissing(err, problem.ErrNoRace)
}

// offeredName returns the name with which a race's form is filled in.
func (h *Pages) offeredName(c *request.Context) (string, error) {
	player, err := c.Visitor()
	if typed := c.TypedName(); err != nil || typed != "" {
		return typed, err
	}
	return h.usualRacerName(c.Ctx(), player)
}

// usualRacerName returns a player's public name or, if they have none, that of their last race.
func (h *Pages) usualRacerName(ctx context.Context, p *store.Player) (string, error) {
	if p.ID == 0 || p.Name != "" {
		return p.Name, nil
	}
	return h.Store.RacerName(ctx, p.ID)
}

// leaveRace takes the player out of the race, and brings their ordinary game back.
func (h *Pages) leaveRace(c *request.Context) (string, error) {
	racePath, err := h.inRace((*store.Store).LeaveRace)(c)
	if err == nil {
		_, err = backToOrdinaryGame(c)
	}
	return racePath, err
}

// backToOrdinaryGame undoes what the player's first move in the race did: it made the race's game their current one.
func backToOrdinaryGame(c *request.Context) (string, error) {
	return "/", c.WithTable(func(table *live.Table) error {
		return table.LeaveContest(c.Ctx(), live.Actor{Program: c.IsProgram()}, c.Param("key"))
	})
}
