package web

import (
	"cmp"
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/contest"
	"live2048/web/internal/limit"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/socket"
	"live2048/web/internal/store"
)

func (s *server) newRacePage(c echo.Context) error { return s.showRaceForm(c, http.StatusOK, "") }

func (s *server) showRaceForm(c echo.Context, status int, refusal string) error {
	_, name, err := s.visitingRacer(c)
	if err != nil {
		return err
	}
	setup := s.defaultSetup()
	form := templates.NewRace{
		Name:    name,
		Goal:    cmp.Or(c.FormValue("goal"), contest.DefaultGoal),
		Rules:   cmp.Or(c.FormValue("rules"), setup.Rules.String()),
		Size:    cmp.Or(c.FormValue("size"), setup.Size.String()),
		Refusal: refusal,
	}
	for _, goal := range contest.Goals() {
		form.Goals = append(form.Goals, goalOf(goal))
	}
	return render(c, status, templates.NewRacePage(s.page(c), form))
}

// visitingRacer returns the visitor, and the name to offer them for a race.
func (s *server) visitingRacer(c echo.Context) (*store.Player, string, error) {
	player, err := s.visitor(c)
	if typed := typedName(c); err != nil || typed != "" {
		return player, typed, err
	}
	name, err := s.usualRacerName(c.Request().Context(), player)
	return player, name, err
}

// usualRacerName returns a player's public name or, if they have none, that of their last race.
func (s *server) usualRacerName(ctx context.Context, p *store.Player) (string, error) {
	if p.ID == 0 || p.Name != "" {
		return p.Name, nil
	}
	return s.store.RacerName(ctx, p.ID)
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

func (s *server) createRace(c echo.Context) (string, error) {
	setup, err := s.parseSetup(c.FormValue("rules"), c.FormValue("size"), "")
	if err != nil {
		return "", err
	}
	goal, ok := contest.ParseGoal(cmp.Or(c.FormValue("goal"), contest.DefaultGoal))
	if !ok {
		return "", refuse(http.StatusBadRequest, "goal", quote(c.FormValue("goal")))
	}
	if err := s.spend(c, limit.NewGame); err != nil {
		return "", err
	}
	return s.enterRace(c, &contest.Race{}, func(ctx context.Context, playerID int64, name string) (string, error) {
		return s.store.CreateRace(ctx, contest.Terms{Rules: setup.Rules, Size: setup.Size, Goal: goal}, playerID, name)
	})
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

// rematch enters the player in the one race that follows this one.
func (s *server) rematch(c echo.Context) (string, error) {
	race, err := s.askedRace(c)
	if err == nil {
		err = s.spend(c, limit.NewGame)
	}
	if err != nil {
		return "", err
	}
	return s.enterRace(c, &race.Race, func(ctx context.Context, playerID int64, name string) (string, error) {
		return s.store.Rematch(ctx, race.Key, playerID, name)
	})
}

// asEntrant makes an action of a write by a player to the race in the path.
func (s *server) asEntrant(write func(store *store.Store, ctx context.Context, key string, playerID int64) error) action {
	return func(c echo.Context) (string, error) {
		key := c.Param("key")
		err := s.changePlayer(c, func(ctx context.Context, playerID int64) error { return write(s.store, ctx, key, playerID) })
		return templates.RacePath(key), ifMissing(err, errRace)
	}
}

func (s *server) askedRace(c echo.Context) (*live.Race, error) {
	race, err := s.hub.Races.Read(c.Request().Context(), c.Param("key"))
	return &race, ifMissing(err, errRace)
}

func (s *server) racePage(c echo.Context) error { return s.showRace(c, http.StatusOK, "") }

// showRace answers with a race as the visitor sees it.
func (s *server) showRace(c echo.Context, status int, refusal string) error {
	race, err := s.askedRace(c)
	if err != nil {
		return err
	}
	player, name, err := s.visitingRacer(c)
	if err != nil {
		return err
	}
	page, now, lane := s.barePage(c), s.now(), race.Lane(player.ID)
	if player.Race.Key != race.Key {
		page.Banner, page.HasBanner = templates.Banner(player.Race), player.Race.Key != ""
	}
	shown := raceOf(race, lane, now)
	shown.Invitation, shown.Name, shown.Refusal = s.addresses.share(c.Request()), name, refusal
	shown.Invitation.URL += templates.RacePath(race.Key)
	c.Response().Header().Set("X-Robots-Tag", "noindex")

	if lane >= 0 && race.Entrants[lane].Game != nil {
		own := race.Entrants[lane].Game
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
	id, err := s.visitorID(c)
	if err != nil {
		return err
	}
	feed, err := s.hub.Races.Open(c.Request().Context(), c.Param("key"), s.account(c))
	if err != nil {
		return ifMissing(err, errRace)
	}
	l := language(c)
	return s.accept(c, socket.Tab{}, &feedSubject[live.Race]{feed: feed, show: func(race *live.Race) (any, func() templ.Component) {
		lane := race.Lane(id)
		return [...]any{l, lane}, func() templ.Component { return templates.RaceFrame(l, raceOf(race, lane, s.now())) }
	}})
}

func (s *server) raceCode(c echo.Context) error {
	race, err := s.askedRace(c)
	if err != nil {
		return err
	}
	return s.sendCode(c, templates.RacePath(race.Key))
}
