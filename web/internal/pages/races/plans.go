package races

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"live2048/game/coach/rival"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
)

// These read what a host asks for.

func parsePlan(c *request.Context) (plan contest.Plan, err error) {
	if plan.HostWatches, err = either(c, "host", "watches", "plays"); err != nil {
		return plan, err
	}
	usual := contest.UsualPlan(c.DefaultSetup(), plan.HostWatches)
	if plan.Terms, err = parseTerms(c, usual.Terms); err != nil {
		return plan, err
	}
	if plan.Places, err = parsePlaces(cmp.Or(strings.TrimSpace(c.FormValue("places")), strconv.Itoa(usual.Places))); err != nil {
		return plan, err
	}
	if plan.AtOnce, err = either(c, "start", "now", "later"); err != nil || c.FormValue("rival") == "" {
		return plan, err
	}
	plan.Rival, err = askedRival(c)
	return plan, err
}

// parseTerms takes from usual what the form leaves out.
func parseTerms(c *request.Context, usual contest.Terms) (contest.Terms, error) {
	setup, err := c.ParseSetup(cmp.Or(c.FormValue("rules"), usual.Rules.String()), cmp.Or(c.FormValue("size"), usual.Size.String()), "")
	terms, asked := contest.Terms{Rules: setup.Rules, Size: setup.Size, Goal: usual.Goal}, c.FormValue("goal")
	if err != nil || asked == "" {
		return terms.WithinReach(), err
	}
	var known bool
	if terms.Goal, known = contest.ParseGoal(asked); !known {
		return terms, problem.New(http.StatusBadRequest, "goal", problem.Quote(asked))
	} else if terms != terms.WithinReach() {
		return terms, problem.New(http.StatusBadRequest, "goal_out_of_reach", ui.SizeName(terms.Size), asked)
	}
	return terms, nil
}

func parsePlaces(text string) (int, error) {
	places, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || places < contest.MinEntrants || places > contest.MaxPlaces {
		return 0, problem.New(http.StatusBadRequest, "places", problem.Quote(text), contest.MinEntrants, contest.MaxPlaces)
	}
	return places, nil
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
