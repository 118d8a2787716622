package races

import (
	"cmp"
	"net/http"
	"strconv"
	"unicode/utf8"

	templates "live2048/templates/races"
	"live2048/templates/ui"
	"live2048/web/internal/code"
	"live2048/web/internal/contest"
	"live2048/web/internal/feed"
	"live2048/web/internal/frames"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/present"
	"live2048/web/internal/problem"
	"live2048/web/internal/request"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// These are the pages and sockets of races.

func (h *Pages) newRacePage(c *request.Context) error { return h.showRaceForm(c, http.StatusOK, "") }

func (h *Pages) showRaceForm(c *request.Context, status int, refusal string) error {
	name, err := h.offeredName(c)
	if err != nil {
		return err
	}
	watches := c.FormValue("host") == "watches"
	usual := contest.UsualPlan(c.DefaultSetup(), watches)
	form := templates.NewRace{
		Choice: choiceOf(c, usual.Terms), Name: name, Rival: c.FormValue("rival"), Refusal: refusal,
		Places: cmp.Or(plain.Line(c.FormValue("places")), strconv.Itoa(usual.Places)), HostWatches: watches, MaxPlaces: contest.MaxPlaces,
	}
	for i, watches := range []bool{false, true} {
		plan := contest.UsualPlan(c.DefaultSetup(), watches)
		form.UsualGoals[i], form.UsualPlaces[i] = plan.Goal.String(), strconv.Itoa(plan.Places)
	}
	if form.Own, err = h.ownRaces(c); err != nil {
		return err
	}
	return c.Show(status, templates.NewRacePage(c.Page(), form))
}

// choiceOf returns the fields for a race's terms, as they were sent or else as usual.
func choiceOf(c *request.Context, usual contest.Terms) templates.Choice {
	choice := templates.Choice{
		Goal:  cmp.Or(c.FormValue("goal"), usual.WithinReach().Goal.String()),
		Rules: cmp.Or(c.FormValue("rules"), usual.Rules.String()),
		Size:  cmp.Or(c.FormValue("size"), usual.Size.String()),
	}
	for _, goal := range contest.Goals() {
		choice.Goals = append(choice.Goals, goalOf(goal))
	}
	return choice
}

// joinByCode leads to the race that has the code in the address, or asks for one.
func (h *Pages) joinByCode(c *request.Context) error {
	typed := plain.Line(cmp.Or(c.Param("code"), c.QueryParam("code")))
	if typed == "" {
		return c.Show(http.StatusOK, templates.JoinPage(c.Page(), "", ""))
	}
	key, err := h.raceByCode(c, code.Read(typed))
	return c.EndForm(ui.RacePath(key), err, func(c *request.Context, status int, refusal string) error {
		return c.Show(status, templates.JoinPage(c.Page(), typed, refusal))
	})
}

func (h *Pages) raceByCode(c *request.Context, raceCode string) (string, error) {
	if length := utf8.RuneCountInString(raceCode); length != store.RaceCodeLength {
		return "", problem.New(http.StatusBadRequest, "code_length", length, store.RaceCodeLength)
	}
	key, err := h.Store.RaceByCode(c.Ctx(), raceCode)
	return key, problem.IfMissing(err, problem.New(http.StatusNotFound, "race_code"))
}

func (h *Pages) readRace(c *request.Context, key string) (*feed.Race, error) {
	race, err := h.Races.Read(c.Ctx(), key)
	return &race, problem.IfMissing(err, problem.ErrNoRace)
}

// viewRace returns a race, and what a page shows the visitor of it.
func (h *Pages) viewRace(c *request.Context, key string) (*feed.Race, *templates.Race, error) {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	race, err := h.readRace(c, key)
	if err != nil {
		return nil, nil, err
	}
	id, err := c.VisitorID()
	if err != nil {
		return nil, nil, err
	}
	now := h.Now()
	shown := raceOf(race, racersOf(race, now), id, now)
	shown.Site, shown.Podium, shown.Next = c.Share(), templates.Podium(race.Podium()), choiceOf(c, race.Terms)
	if m := race.Member(id); m != nil {
		shown.IsMember, shown.Name = true, m.Name
	}
	if race.HasTotals() {
		totals, err := h.Store.Totals(c.Ctx(), &race.Race)
		if err != nil {
			return nil, nil, err
		}
		shown.Totals = totalsOf(&race.Race, totals, id)
	}
	return race, shown, nil
}

// racersPage is Context.Page without a banner for the race that it is about.
func racersPage(c *request.Context, raceKey string) ui.Page {
	page := c.Page()
	page.HasBanner = page.Banner.Key != "" && page.Banner.Key != raceKey
	return page
}

func (h *Pages) racePage(c *request.Context) error { return h.showRace(c, http.StatusOK, "") }

// showRace answers with a race as the visitor sees it.
func (h *Pages) showRace(c *request.Context, status int, refusal string) error {
	race, shown, err := h.viewRace(c, c.Param("key"))
	if err != nil {
		return err
	}
	switch typed := c.TypedName(); {
	case typed != "":
		shown.Name = typed
	case !shown.IsMember && shown.Waiting:
		shown.Name, err = h.offeredName(c)
	case !shown.IsMember: // a watcher may press Rematch in a hurry, so it holds no name from another race
		var player *store.Player
		player, err = c.Visitor()
		shown.Name = player.Name
	}
	if err != nil {
		return err
	}
	shown.Refusal, shown.HasInvited = refusal, c.QueryParams().Has("invited")
	page, now := racersPage(c, race.Key), h.Now()
	if shown.Own >= 0 {
		if own := race.Entrants[shown.Own].Game; own != nil && !own.Closed(now) {
			table := present.Table(&live.View{Player: store.Player{Game: *own}}, play.Owner, now)
			return c.Show(status, templates.RacingPage(page, shown, &table))
		}
	}
	return c.Show(status, templates.RacePage(page, shown))
}

func (h *Pages) raceSocket(c *request.Context) error {
	l, racing := c.Language(), c.QueryParam("view") == "racing"
	return h.followRace(c, [...]any{l, racing}, func(f *frames.Frame, shown *templates.Race) error {
		return f.Add(templates.RaceFrame(l, shown, racing))
	})
}

// followRace serves a socket whose frames add makes. Those who look from outside with the same style share theirs.
func (h *Pages) followRace(c *request.Context, style any, add func(*frames.Frame, *templates.Race) error) error {
	id, err := c.VisitorID()
	if err != nil {
		return err
	}
	opened, err := h.Races.Open(c.Ctx(), c.Param("key"))
	if err != nil {
		return problem.IfMissing(err, problem.ErrNoRace)
	}
	return h.Sockets.Accept(c, socket.Tab{PlayerID: id}, &frames.FeedSubject[feed.Race]{Feed: opened, IsJSON: c.IsAPI(), Add: func(f *frames.Frame, latest *feed.Snapshot[feed.Race]) error {
		race, now := &latest.Value, h.Now()
		return f.AddShared(&latest.Renderings, [...]any{style, race.Lane(id), race.IsHost(id), barrierOf(race, id), isSeated(race, id)}, func(own *frames.Frame) error {
			racers, _ := live.Once(&latest.Renderings, "racers", func() ([]templates.Racer, error) { return racersOf(race, now), nil })
			return add(own, raceOf(race, racers, id, now))
		})
	}})
}

func (h *Pages) raceQR(c *request.Context) error {
	race, err := h.readRace(c, c.Param("key"))
	if err != nil {
		return err
	}
	return c.SendQR(ui.RacePath(race.Key))
}
