package web

import (
	"cmp"
	"net/http"
	"strconv"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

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

func (s *server) newRacePage(c echo.Context) error { return s.showRaceForm(c, http.StatusOK, "") }

func (s *server) showRaceForm(c echo.Context, status int, refusal string) error {
	name, err := s.offeredName(c)
	if err != nil {
		return err
	}
	setup := s.defaultSetup()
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
	return render(c, status, templates.NewRacePage(s.page(c), form))
}

// joinByCode leads to the race that has the code in the address, or asks for one.
func (s *server) joinByCode(c echo.Context) error {
	typed := plain.Line(c.QueryParam("code"))
	if typed == "" {
		return render(c, http.StatusOK, templates.JoinPage(s.page(c), "", ""))
	}
	key, err := s.raceByCode(c, code.Read(typed))
	return s.endForm(c, templates.RacePath(key), err, func(c echo.Context, status int, refusal string) error {
		return render(c, status, templates.JoinPage(s.page(c), typed, refusal))
	})
}

func (s *server) raceByCode(c echo.Context, raceCode string) (string, error) {
	if length := utf8.RuneCountInString(raceCode); length != store.RaceCodeLength {
		return "", refuse(http.StatusBadRequest, "code_length", length, store.RaceCodeLength)
	}
	key, err := s.store.RaceByCode(c.Request().Context(), raceCode)
	return key, ifMissing(err, refuse(http.StatusNotFound, "race_code"))
}

func (s *server) askedRace(c echo.Context) (*live.Race, error) {
	race, err := s.hub.Races.Read(c.Request().Context(), c.Param("key"))
	return &race, ifMissing(err, errRace)
}

// viewedRace returns the race in the path, and what a page shows the visitor of it.
func (s *server) viewedRace(c echo.Context) (*live.Race, *templates.Race, error) {
	c.Response().Header().Set("X-Robots-Tag", "noindex")
	race, err := s.askedRace(c)
	if err != nil {
		return nil, nil, err
	}
	id, err := s.visitorID(c)
	if err != nil {
		return nil, nil, err
	}
	ctx, now := c.Request().Context(), s.now()
	shown := raceOf(race, racersOf(race, now), id, now)
	shown.Site = s.addresses.share(c.Request())
	newcomer, err := s.store.Newcomer(ctx, &race.Race, id)
	if err != nil {
		return nil, nil, err
	}
	shown.Barrier = barrierOf(race, newcomer)
	if race.HasTotals() {
		totals, err := s.store.Totals(ctx, &race.Race)
		if err != nil {
			return nil, nil, err
		}
		shown.Totals = totalsOf(&race.Race, shown.Racers, totals, newcomer.RacerID)
	}
	return race, shown, nil
}

// racersPage is page without a banner for the race that it is about.
func (s *server) racersPage(c echo.Context, raceKey string) templates.Page {
	page := s.page(c)
	page.HasBanner = page.Banner.Key != "" && page.Banner.Key != raceKey
	return page
}

func (s *server) racePage(c echo.Context) error { return s.showRace(c, http.StatusOK, "") }

// showRace answers with a race as the visitor sees it.
func (s *server) showRace(c echo.Context, status int, refusal string) error {
	race, shown, err := s.viewedRace(c)
	if err != nil {
		return err
	}
	if shown.Name, err = s.offeredName(c); err != nil {
		return err
	}
	shown.Refusal = refusal
	page, now := s.racersPage(c, race.Key), s.now()
	if shown.Own >= 0 && race.Entrants[shown.Own].Game != nil {
		own := race.Entrants[shown.Own].Game
		if err := s.openRace(c, own, now); err != nil {
			return err
		}
		if !own.Closed(now) {
			table := tableOf(&live.View{Player: store.Player{Game: *own}}, play.Owner, now)
			return render(c, status, templates.RacingPage(page, shown, &table))
		}
	}
	return render(c, status, templates.RacePage(page, shown))
}

// openRace is the one place where looking changes something. Programs rely on a
// race's page to set an entrant's current game: to that of the race while they
// can play it, and back to their ordinary game afterwards.
func (s *server) openRace(c echo.Context, own *play.Game, now play.Time) error {
	ctx, by := c.Request().Context(), live.Actor{Program: isProgram(c)}
	return s.withTable(c, func(table *live.Table) error {
		if own.Closed(now) {
			return table.LeaveContest(ctx, by, own.Contest)
		}
		return table.Resume(ctx, by, own)
	})
}

func (s *server) raceSocket(c echo.Context) error {
	l, racing := language(c), c.QueryParam("view") == "racing"
	return s.followRace(c, [...]any{l, racing}, func(f *frame, shown *templates.Race) error { return f.add(templates.RaceFrame(l, shown, racing)) })
}

// followRace serves a socket whose frames add makes. Those who look from outside with the same style share theirs.
func (s *server) followRace(c echo.Context, style any, add func(*frame, *templates.Race) error) error {
	id, err := s.visitorID(c)
	if err != nil {
		return err
	}
	feed, err := s.hub.Races.Open(c.Request().Context(), c.Param("key"))
	if err != nil {
		return ifMissing(err, errRace)
	}
	newcomer, err := s.store.Newcomer(c.Request().Context(), &feed.Latest().Value.Race, id)
	if err != nil {
		feed.Close()
		return err
	}
	return s.accept(c, socket.Tab{PlayerID: id}, &feedSubject[live.Race]{feed: feed, isJSON: isAPI(c), add: func(f *frame, latest *live.Snapshot[live.Race]) error {
		race, now := &latest.Value, s.now()
		barrier := barrierOf(race, newcomer)
		return f.addShared(&latest.Renderings, [...]any{style, race.Lane(id), race.IsHost(id), barrier}, func(own *frame) error {
			racers, _ := live.Once(&latest.Renderings, "racers", func() ([]templates.Racer, error) { return racersOf(race, now), nil })
			shown := raceOf(race, racers, id, now)
			shown.Barrier = barrier
			return add(own, shown)
		})
	}})
}

func (s *server) raceQR(c echo.Context) error {
	race, err := s.askedRace(c)
	if err != nil {
		return err
	}
	return s.sendQR(c, templates.RacePath(race.Key))
}
