package web

import (
	"cmp"
	"net/http"
	"strconv"
	"unicode/utf8"

	"live2048/templates"
	"live2048/web/internal/code"
	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

// These are the pages and sockets of races.

func (h *racesPages) newRacePage(c *Context) error { return h.showRaceForm(c, http.StatusOK, "") }

func (h *racesPages) showRaceForm(c *Context, status int, refusal string) error {
	name, err := h.offeredName(c)
	if err != nil {
		return err
	}
	setup := c.defaultSetup()
	form := templates.NewRace{
		Name:    name,
		Goal:    cmp.Or(c.FormValue("goal"), contest.DefaultGoal),
		Rules:   cmp.Or(c.FormValue("rules"), setup.Rules.String()),
		Size:    cmp.Or(c.FormValue("size"), setup.Size.String()),
		Places:  cmp.Or(plain.Line(c.FormValue("places")), strconv.Itoa(contest.UsualPlaces)),
		Rival:   c.FormValue("rival"),
		Refusal: refusal,

		HostWatches: c.FormValue("host") == "watches", MaxPlaces: contest.MaxPlaces,
	}
	for _, goal := range contest.Goals() {
		form.Goals = append(form.Goals, goalOf(goal))
	}
	return c.show(status, templates.NewRacePage(c.page(), form))
}

// joinByCode leads to the race that has the code in the address, or asks for one.
func (h *racesPages) joinByCode(c *Context) error {
	typed := plain.Line(c.QueryParam("code"))
	if typed == "" {
		return c.show(http.StatusOK, templates.JoinPage(c.page(), "", ""))
	}
	key, err := h.raceByCode(c, code.Read(typed))
	return c.endForm(templates.RacePath(key), err, func(c *Context, status int, refusal string) error {
		return c.show(status, templates.JoinPage(c.page(), typed, refusal))
	})
}

func (h *racesPages) raceByCode(c *Context, raceCode string) (string, error) {
	if length := utf8.RuneCountInString(raceCode); length != store.RaceCodeLength {
		return "", refuse(http.StatusBadRequest, "code_length", length, store.RaceCodeLength)
	}
	key, err := h.store.RaceByCode(c.ctx(), raceCode)
	return key, ifMissing(err, refuse(http.StatusNotFound, "race_code"))
}

func (h *racesPages) askedRace(c *Context) (*live.Race, error) {
	race, err := h.hub.Races.Read(c.ctx(), c.Param("key"))
	return &race, ifMissing(err, errRace)
}

// viewedRace returns the race in the path, and what a page shows the visitor of it.
func (h *racesPages) viewedRace(c *Context) (*live.Race, *templates.Race, error) {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	race, err := h.askedRace(c)
	if err != nil {
		return nil, nil, err
	}
	id, err := c.visitorID()
	if err != nil {
		return nil, nil, err
	}
	ctx, now := c.ctx(), h.now()
	shown := raceOf(race, racersOf(race, now), id, now)
	shown.Site = c.share()
	newcomer, err := h.store.Newcomer(ctx, &race.Race, id)
	if err != nil {
		return nil, nil, err
	}
	shown.Barrier = barrierOf(race, newcomer)
	if race.HasTotals() {
		totals, err := h.store.Totals(ctx, &race.Race)
		if err != nil {
			return nil, nil, err
		}
		shown.Totals = totalsOf(&race.Race, shown.Racers, totals, newcomer.RacerID)
	}
	return race, shown, nil
}

// racersPage is page without a banner for the race that it is about.
func (h *racesPages) racersPage(c *Context, raceKey string) templates.Page {
	page := c.page()
	page.HasBanner = page.Banner.Key != "" && page.Banner.Key != raceKey
	return page
}

func (h *racesPages) racePage(c *Context) error { return h.showRace(c, http.StatusOK, "") }

// showRace answers with a race as the visitor sees it.
func (h *racesPages) showRace(c *Context, status int, refusal string) error {
	race, shown, err := h.viewedRace(c)
	if err != nil {
		return err
	}
	if shown.Name, err = h.offeredName(c); err != nil {
		return err
	}
	shown.Refusal = refusal
	page, now := h.racersPage(c, race.Key), h.now()
	if shown.Own >= 0 && race.Entrants[shown.Own].Game != nil {
		own := race.Entrants[shown.Own].Game
		if err := h.openRace(c, own, now); err != nil {
			return err
		}
		if !own.Closed(now) {
			table := tableOf(&live.View{Player: store.Player{Game: *own}}, play.Owner, now)
			return c.show(status, templates.RacingPage(page, shown, &table))
		}
	}
	return c.show(status, templates.RacePage(page, shown))
}

// openRace is the one place where looking changes something. Programs rely on a
// race's page to set an entrant's current game: to that of the race while they
// can play it, and back to their ordinary game afterwards.
func (h *racesPages) openRace(c *Context, own *play.Game, now play.Time) error {
	ctx, by := c.ctx(), live.Actor{Program: c.isProgram()}
	return c.withTable(func(table *live.Table) error {
		if own.Closed(now) {
			return table.LeaveContest(ctx, by, own.Contest)
		}
		return table.Resume(ctx, by, own)
	})
}

func (h *racesPages) raceSocket(c *Context) error {
	l, racing := c.language(), c.QueryParam("view") == "racing"
	return h.followRace(c, [...]any{l, racing}, func(f *frame, shown *templates.Race) error { return f.add(templates.RaceFrame(l, shown, racing)) })
}

// followRace serves a socket whose frames add makes. Those who look from outside with the same style share theirs.
func (h *racesPages) followRace(c *Context, style any, add func(*frame, *templates.Race) error) error {
	id, err := c.visitorID()
	if err != nil {
		return err
	}
	feed, err := h.hub.Races.Open(c.ctx(), c.Param("key"))
	if err != nil {
		return ifMissing(err, errRace)
	}
	newcomer, err := h.store.Newcomer(c.ctx(), &feed.Latest().Value.Race, id)
	if err != nil {
		feed.Close()
		return err
	}
	return h.sockets.accept(c, socket.Tab{PlayerID: id}, &feedSubject[live.Race]{feed: feed, isJSON: c.isAPI(), add: func(f *frame, latest *live.Snapshot[live.Race]) error {
		race, now := &latest.Value, h.now()
		barrier := barrierOf(race, newcomer)
		return f.addShared(&latest.Renderings, [...]any{style, race.Lane(id), race.IsHost(id), barrier}, func(own *frame) error {
			racers, _ := live.Once(&latest.Renderings, "racers", func() ([]templates.Racer, error) { return racersOf(race, now), nil })
			shown := raceOf(race, racers, id, now)
			shown.Barrier = barrier
			return add(own, shown)
		})
	}})
}

func (h *racesPages) raceQR(c *Context) error {
	race, err := h.askedRace(c)
	if err != nil {
		return err
	}
	return c.sendQR(templates.RacePath(race.Key))
}
