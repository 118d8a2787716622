package races

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"live2048/templates/board"
	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/contest"
	"live2048/web/internal/feed"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/store"
)

// These are the pages and forms of a whole series, whose key is in the path.

// The most that one page lists.
const shownRounds, shownEvents, shownRaces = 30, 50, 12

func (h *Pages) latestRound(c *request.Context) (*feed.Race, *templates.Race, error) {
	key, err := h.Store.LatestRound(c.Ctx(), c.Param("key"))
	if err != nil {
		return nil, nil, problem.IfMissing(err, problem.ErrNoRace)
	}
	return h.viewRace(c, key)
}

func (h *Pages) seriesPage(c *request.Context) error { return h.showSeries(c, http.StatusOK, "") }

func (h *Pages) showSeries(c *request.Context, status int, refusal string) error {
	race, latest, err := h.latestRound(c)
	if err != nil {
		return err
	}
	from, err := strconv.Atoi(c.QueryParam("round"))
	if err != nil {
		from = race.Round
	}
	rounds, err := h.Store.Rounds(c.Ctx(), race.Series, max(from, 1), shownRounds)
	if err != nil {
		return err
	}
	shown := &templates.Series{Latest: latest, Rounds: roundsOf(rounds)}
	for _, round := range rounds {
		if shown.Results == "" && round.Phase() == contest.Decided {
			shown.Results = round.Key
		}
	}
	for i := range race.Members {
		if m := &race.Members[i]; latest.Hosting && m.PlayerID != 0 && !m.Duplicate {
			shown.Members = append(shown.Members, memberOf(&race.Race, m))
		}
	}
	latest.Refusal = refusal
	return c.Show(status, templates.SeriesPage(c.Page(), shown))
}

func roundsOf(rounds []store.Round) (shown []templates.Round) {
	for _, r := range rounds {
		goal := goalOf(r.Goal)
		goal.IsTry = r.Challenge != ""
		shown = append(shown, templates.Round{
			Key: r.Key, Series: r.Series, Phase: string(r.Phase()), Number: r.Round, Goal: goal, Mode: board.Mode{Rules: r.Rules, Size: r.Size}, At: r.MadeAt.UTC(),
		})
	}
	return shown
}

// memberOf shows the host a removed member's name too, or they could not tell whom to let back in.
func memberOf(race *contest.Race, m *contest.Member) templates.Member {
	return templates.Member{
		Racer:  templates.Racer{Number: m.Number, Name: m.Name, Numbered: m.Numbered, Removed: race.IsRemoved(m)},
		Seated: m.Seated, Own: race.IsHost(m.PlayerID),
	}
}

// presentRound is a link that a page can hold before it knows how many rounds have followed.
func (h *Pages) presentRound(c *request.Context) error {
	key, err := h.Store.LatestRound(c.Ctx(), c.Param("key"))
	if err != nil {
		return problem.IfMissing(err, problem.ErrNoRace)
	}
	return c.SeeOther(ui.RacePath(key))
}

func (h *Pages) memberPage(c *request.Context) error { return h.showMember(c, http.StatusOK, "") }

func (h *Pages) showMember(c *request.Context, status int, refusal string) error {
	race, shown, err := h.latestRound(c)
	if err != nil {
		return err
	}
	id, err := c.VisitorID()
	if err != nil {
		return err
	}
	m, err := race.Managed(id, memberNumber(c))
	if err != nil {
		return err
	}
	name := m.Name
	if shown.Refusal = refusal; c.Request().PostForm.Has("name") {
		name = c.TypedName()
	}
	return c.Show(status, templates.MemberPage(c.Page(), shown, memberOf(&race.Race, m), name))
}

func memberNumber(c *request.Context) int {
	number, _ := strconv.Atoi(c.Param("number")) // nobody has the number 0
	return number
}

// changeSeries applies a rule of the request's player to the latest round of the series in the path.
func (h *Pages) changeSeries(c *request.Context, by rule) (string, error) {
	series := c.Param("key")
	err := c.ChangePlayer(func(ctx context.Context, playerID int64) error {
		return h.Store.ChangeSeries(ctx, series, by.of(playerID))
	})
	return ui.EventPath(series), problem.IfMissing(err, problem.ErrNoRace)
}

// onMember makes an action of a rule for the member in the path.
func (h *Pages) onMember(apply func(race *contest.Race, by int64, number int, now play.Time) error) request.Action {
	return func(c *request.Context) (string, error) {
		path, err := h.changeSeries(c, func(race *contest.Race, by int64, now play.Time) error { return apply(race, by, memberNumber(c), now) })
		return path + "#members", err
	}
}

func (h *Pages) renameMember(c *request.Context) (string, error) {
	name, err := plain.Name(c.FormValue("name"))
	if err != nil {
		return "", err
	}
	return h.onMember(func(race *contest.Race, by int64, number int, _ play.Time) error {
		return race.Rename(by, number, name)
	})(c)
}

// ownRaces returns what the visitor is in or has made.
func (h *Pages) ownRaces(c *request.Context) (own templates.Own, err error) {
	id, err := c.VisitorID()
	if id == 0 {
		return own, err
	}
	events, eventsErr := h.Store.EventsOf(c.Ctx(), id, shownEvents)
	races, racesErr := h.Store.RacesOf(c.Ctx(), id, shownRaces)
	challenges, err := h.Store.ChallengesOf(c.Ctx(), id, shownRaces)
	own.Events, own.Races = roundsOf(events), roundsOf(races)
	for i := range challenges {
		g := &challenges[i].Game
		own.Challenges = append(own.Challenges, templates.Round{
			Key: challenges[i].Key, Goal: templates.Goal{IsTry: true, Score: challenges[i].Score}, Mode: present.Mode(g), At: g.PlayedAt.UTC(),
		})
	}
	return own, errors.Join(eventsErr, racesErr, err)
}
