package web

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"live2048/game/coach/rival"
	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/store"
)

// These are the forms by which a player comes into a race.

func (s *server) createRace(c echo.Context) (string, error) {
	plan, err := s.parsePlan(c)
	if err != nil {
		return "", err
	}
	return s.enterRace(c, &contest.Race{}, func(ctx context.Context, playerID int64, name string) (key string, err error) {
		if plan.Rival == "" {
			return s.store.CreateRace(ctx, plan, playerID, name)
		}
		err = s.ghosts.Make(c.Request().Context(), func() (err error) {
			key, err = s.store.CreateRace(ctx, plan, playerID, name)
			return err
		})
		return key, err
	})
}

func (s *server) parsePlan(c echo.Context) (plan contest.Plan, err error) {
	setup, err := s.parseSetup(c.FormValue("rules"), c.FormValue("size"), "")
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
func either(c echo.Context, name, yes, no string) (bool, error) {
	value := cmp.Or(c.FormValue(name), no)
	if value != yes && value != no {
		return false, refuse(http.StatusBadRequest, "either", quote(value), name, yes, no)
	}
	return value == yes, nil
}

func askedRival(c echo.Context) (rival.Level, error) {
	level := rival.Level(c.FormValue("rival"))
	if !level.Valid() {
		return "", refuse(http.StatusBadRequest, "rival", quote(string(level)))
	}
	return level, nil
}

func (s *server) joinRace(c echo.Context) (string, error) {
	race, err := s.askedRace(c)
	if err != nil {
		return "", err
	}
	return s.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (string, error) {
		return race.Key, s.store.JoinRace(ctx, race.Key, playerID, name)
	})
}

// rematch enters the player in the one race that follows this one. After a try at a challenge, that is another try.
func (s *server) rematch(c echo.Context) (string, error) {
	race, err := s.askedRace(c)
	if err != nil {
		return "", err
	}
	if race.Challenge != "" {
		return s.tryChallenge(c, race.Challenge, &race.Race)
	}
	return s.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (key string, err error) {
		if !race.RematchNeedsGhost() {
			return s.store.Rematch(ctx, &race.Race, playerID, name)
		}
		err = s.ghosts.Make(c.Request().Context(), func() (err error) {
			key, err = s.store.Rematch(ctx, &race.Race, playerID, name)
			return err
		})
		return key, err
	})
}

// enterRace runs enter for the request's player, with the name that they have
// typed, or else have in the race that they come from, or else their usual one.
func (s *server) enterRace(
	c echo.Context, from *contest.Race, enter func(ctx context.Context, playerID int64, name string) (key string, err error),
) (string, error) {
	ctx := c.Request().Context()
	view, err := s.ownView(c)
	if err != nil {
		return "", err
	}
	name, err := s.usualRacerName(ctx, &view.Player)
	if lane := from.Lane(view.ID); lane >= 0 {
		name = from.Entrants[lane].Name
	}
	if err == nil {
		name, err = sentName(c, name)
	}
	if err != nil {
		return "", err
	}
	key, err := enter(ctx, view.ID, name)
	return templates.RacePath(key), ifMissing(err, errRace)
}

// offeredName returns the name with which a race's form is filled in.
func (s *server) offeredName(c echo.Context) (string, error) {
	player, err := s.visitor(c)
	if typed := typedName(c); err != nil || typed != "" {
		return typed, err
	}
	return s.usualRacerName(c.Request().Context(), player)
}

// usualRacerName returns a player's public name or, if they have none, that of their last race.
func (s *server) usualRacerName(ctx context.Context, p *store.Player) (string, error) {
	if p.ID == 0 || p.Name != "" {
		return p.Name, nil
	}
	return s.store.RacerName(ctx, p.ID)
}
