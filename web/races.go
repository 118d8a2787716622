package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

func (s *server) newRacePage(c echo.Context) error {
	return s.showRaceForm(c, http.StatusOK, "")
}

func (s *server) showRaceForm(c echo.Context, status int, refusal string) error {
	seat, err := s.visitorSeat(c)
	if err != nil {
		return err
	}
	setup := s.defaultSetup()
	return render(c, status, templates.NewRacePage(s.page(c), templates.NewRace{
		Name:    cmp.Or(typedName(c), seat.Name),
		Goal:    cmp.Or(c.FormValue("goal"), templates.DefaultGoal),
		Rules:   cmp.Or(c.FormValue("rules"), setup.Rules.String()),
		Size:    cmp.Or(c.FormValue("size"), setup.Size.String()),
		Refusal: refusal,
	}))
}

func (s *server) createRace(c echo.Context) error {
	key, err := s.storeRace(c)
	return s.endForm(c, err, templates.RacePath(key), func(status int, reason string) error { return s.showRaceForm(c, status, reason) })
}

func (s *server) storeRace(c echo.Context) (key string, err error) {
	setup, err := s.parseSetup(c.FormValue("rules"), c.FormValue("size"), "")
	if err != nil {
		return "", err
	}
	goals, name := templates.Goals(), cmp.Or(c.FormValue("goal"), templates.DefaultGoal)
	chosen := slices.IndexFunc(goals, func(g templates.Goal) bool { return g.String() == name })
	if chosen < 0 {
		return "", refuse(http.StatusBadRequest, "goal", quote(name))
	}
	if err := s.limits.spend(clientOf(c.Request()), newGame); err != nil {
		return "", err
	}
	terms := store.Contest{Rules: setup.Rules, Size: setup.Size, Goal: goals[chosen].Tile, Length: goals[chosen].Length}
	err = s.asRacer(c, func(playerID int64) error {
		key, err = s.store.CreateRace(terms, playerID)
		return err
	})
	return key, err
}

// asRacer runs enter for the request's player, under the name that they have typed.
func (s *server) asRacer(c echo.Context, enter func(playerID int64) error) error {
	return s.withTable(c, func(table *live.Table) error {
		if err := s.setProfile(c, table, table.View().Listed()); err != nil {
			return err
		}
		return enter(table.View().Game.PlayerID)
	})
}

func (s *server) askedRace(c echo.Context) (*live.Race, error) {
	race, err := s.hub.Races.Read(c.Request().Context(), c.Param("key"))
	return &race, ifMissing(err, errRace)
}

func (s *server) racePage(c echo.Context) error { return s.showRace(c, http.StatusOK, "") }

// showRace answers with a race as the visitor sees it. For an entrant it also
// changes seats: to their game of the race while they can play it, and back afterwards.
func (s *server) showRace(c echo.Context, status int, refusal string) error {
	race, err := s.askedRace(c)
	if err != nil {
		return err
	}
	seat, err := s.visitorSeat(c)
	if err != nil {
		return err
	}
	lane := race.Lane(seat.Game.PlayerID)
	shown := raceOf(race, lane)
	shown.Invitation, shown.Name, shown.Refusal = s.addresses.share(c.Request()), cmp.Or(typedName(c), seat.Name), refusal
	shown.Invitation.URL += templates.RacePath(race.Key)
	c.Response().Header().Set("X-Robots-Tag", "noindex")

	page := templates.RacePage(s.page(c), shown)
	if lane >= 0 && race.Entrants[lane].Game != nil {
		err = s.withTable(c, func(table *live.Table) error {
			own := race.Entrants[lane].Game
			if own.Closed() {
				return table.LeaveContest(c.Request().Context(), actorOf(c), race.Key)
			}
			err := table.Resume(c.Request().Context(), actorOf(c), own)
			page = templates.RacingPage(s.page(c), shown, new(tableOf(table.View(), live.Player)))
			return err
		})
	}
	if err != nil {
		return err
	}
	return render(c, status, page)
}

func (s *server) raceSocket(c echo.Context) error {
	id, err := s.visitorID(c)
	if err != nil {
		return err
	}
	feed, err := s.hub.Races.Open(c.Request().Context(), c.Param("key"))
	if err != nil {
		return ifMissing(err, errRace)
	}
	l := language(c)
	return s.attach(c, &feedSubject[live.Race]{feed: feed, show: func(race *live.Race) (any, func() templ.Component) {
		lane := race.Lane(id)
		return [...]any{l, lane}, func() templ.Component { return templates.RaceFrame(l, raceOf(race, lane)) }
	}})
}

func (s *server) raceCode(c echo.Context) error {
	race, err := s.askedRace(c)
	if err != nil {
		return err
	}
	return s.sendCode(c, templates.RacePath(race.Key))
}

// inRace makes a handler of an action on the race in the path. The action
// returns the race to go to; if it fails, this one's page tells why.
func (s *server) inRace(action func(echo.Context, *live.Race) (key string, err error)) echo.HandlerFunc {
	return func(c echo.Context) error {
		race, err := s.askedRace(c)
		if err != nil {
			return err
		}
		key, err := action(c, race)
		return s.endForm(c, err, templates.RacePath(key), func(status int, reason string) error { return s.showRace(c, status, reason) })
	}
}

func (s *server) joinRace(c echo.Context, race *live.Race) (string, error) {
	return race.Key, s.asRacer(c, func(playerID int64) error { return s.store.JoinRace(race.Key, playerID) })
}

func (s *server) startRace(c echo.Context, race *live.Race) (string, error) {
	id, err := s.playerID(c)
	if err != nil {
		return "", err
	}
	return race.Key, s.hub.StartRace(race, id)
}

func (s *server) quitRace(c echo.Context, race *live.Race) (string, error) {
	id, err := s.playerID(c)
	if err != nil {
		return "", err
	}
	return race.Key, s.store.QuitRace(race.Key, id)
}

// rematch enters the player in the one race that follows this one.
func (s *server) rematch(c echo.Context, race *live.Race) (string, error) {
	if race.Phase != live.Decided {
		return "", refuse(http.StatusConflict, "undecided")
	}
	if err := s.limits.spend(clientOf(c.Request()), newGame); err != nil {
		return "", err
	}
	key, err := s.store.Rematch(c.Request().Context(), &race.Contest)
	if err != nil {
		return "", err
	}
	err = s.asRacer(c, func(playerID int64) error { return s.store.JoinRace(key, playerID) })
	if errors.Is(err, store.ErrStarted) || errors.Is(err, store.ErrFull) {
		return key, nil // its page says so, and shows the race
	}
	return key, err
}
