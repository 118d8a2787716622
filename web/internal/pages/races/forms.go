package races

import (
	"cmp"
	"context"

	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// These are the forms by which a player enters and leaves a race.

func (h *Pages) createRace(c *request.Context) (string, error) {
	plan, err := parsePlan(c)
	if err != nil {
		return "", err
	}
	name, err := h.offeredName(c)
	if err != nil {
		return "", err
	}
	return enterRace(c, name, func(ctx context.Context, n contest.Newcomer) (string, error) {
		draw, err := h.Ghosts.Draw(ctx, plan.Terms, plan.Rival)
		if err != nil {
			return "", err
		}
		return h.Store.CreateRace(ctx, plan, draw, n.PlayerID, n.Name)
	})
}

func (h *Pages) joinRace(c *request.Context) (string, error) {
	return enterRace(c, "", func(ctx context.Context, n contest.Newcomer) (string, error) {
		return c.Param("key"), h.Store.JoinRace(ctx, c.Param("key"), n)
	})
}

// rematch leads to the one round that follows this one. After a try at a challenge, that is another try.
// Only its host opens a round of an event. Anyone else takes a place in the present round or the next.
func (h *Pages) rematch(c *request.Context) (string, error) {
	race, err := h.readRace(c, c.Param("key"))
	if err != nil {
		return "", err
	}
	if race.Challenge != "" {
		return h.tryChallenge(c, race.Challenge, &race.Race)
	}
	return enterRace(c, "", func(ctx context.Context, n contest.Newcomer) (key string, err error) {
		if race.IsEvent() && !race.IsHost(n.PlayerID) {
			return h.Store.Sit(ctx, race.Series, n)
		}
		terms := race.WithinReach()
		if err = race.MayOpenNext(n.PlayerID); err == nil && race.IsEvent() {
			terms, err = parseTerms(c, race.Terms)
		}
		if err != nil {
			return "", err
		}
		draw, err := h.Ghosts.Draw(ctx, terms, race.RematchRival())
		if err != nil {
			return "", err
		}
		return h.Store.Rematch(ctx, &race.Race, terms, draw, n)
	})
}

// enterRace runs enter for the request's player. Their name is the one in the form, or else the usual one, or else their public one.
func enterRace(c *request.Context, usualName string, enter func(context.Context, contest.Newcomer) (key string, err error)) (string, error) {
	view, err := c.OwnView()
	if err != nil {
		return "", err
	}
	n := contest.Newcomer{PlayerID: view.ID, Typed: c.Request().Form.Has("name")}
	if n.Name, err = c.SentName(cmp.Or(usualName, view.Name)); err != nil {
		return "", err
	}
	key, err := enter(c.Ctx(), n)
	return ui.RacePath(key), problem.IfMissing(err, problem.ErrNoRace)
}

// offeredName returns the name with which a form is filled in: what was typed, or the player's public name, or that of their last race.
func (h *Pages) offeredName(c *request.Context) (string, error) {
	player, err := c.Visitor()
	if name := cmp.Or(c.TypedName(), player.Name); err != nil || name != "" || player.ID == 0 {
		return name, err
	}
	return h.Store.RacerName(c.Ctx(), player.ID)
}

// leaveRace takes the player out of the race, and brings their ordinary game back.
func (h *Pages) leaveRace(c *request.Context) (string, error) {
	racePath, err := h.changeRace(c, always((*contest.Race).Leave))
	if err == nil {
		_, err = h.backToOrdinaryGame(c)
	}
	return racePath, err
}

// backToOrdinaryGame undoes what the player's first move in the race did: it made the race's game their current one.
// If they were removed, they have now seen that.
func (h *Pages) backToOrdinaryGame(c *request.Context) (string, error) {
	key := c.Param("key")
	err := c.WithTable(func(table *live.Table) error {
		return table.LeaveContest(c.Ctx(), live.Actor{Program: c.IsProgram()}, key)
	})
	if id, _ := c.VisitorID(); err != nil || id == 0 { // a browser without a player has only just got one
		return "/", err
	}
	return "/", c.ChangePlayer(func(ctx context.Context, playerID int64) error { return h.Store.TellOfRemoval(ctx, key, playerID) })
}
