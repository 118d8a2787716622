package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/store"
)

// visitorSeat returns the seat of the request's player, or for a stranger the zero Seat.
func (s *server) visitorSeat(c echo.Context) (*store.Seat, error) {
	id, err := s.visitorID(c)
	if id == 0 {
		return &store.Seat{}, err
	}
	seat, err := s.store.Seat(c.Request().Context(), id)
	return &seat, err
}

func profileOf(seat *store.Seat) templates.Profile {
	return templates.Profile{Name: seat.Name, Listed: seat.Listed()}
}

func (s *server) profilePage(c echo.Context) error {
	seat, err := s.visitorSeat(c)
	if err != nil {
		return err
	}
	form := profileOf(seat)
	form.Saved, form.Back = c.QueryParams().Has("saved"), c.QueryParam("back")
	return render(c, http.StatusOK, templates.ProfilePage(s.page(c), form))
}

func (s *server) saveProfile(c echo.Context) error {
	form := templates.Profile{Name: typedName(c), Listed: c.FormValue("listed") == "on", Back: c.FormValue("back")}
	err := s.withTable(c, func(table *live.Table) error { return s.setProfile(c, table, form.Listed) })
	switch {
	case err == nil && form.Back != "":
		return seeOther(c, localPath(form.Back))
	case err == nil:
		return seeOther(c, "/profile?saved")
	case isProgram(c):
		return err
	}
	page, refusal := s.page(c), s.explain(err)
	form.Refusal = refusal.message(page.Language)
	return render(c, refusal.status, templates.ProfilePage(page, form))
}

// setProfile takes the name from the request's form, if that has one.
func (s *server) setProfile(c echo.Context, table *live.Table, listed bool) (err error) {
	before := table.View().Profile
	name := before.Name
	if c.Request().Form.Has("name") {
		if name, err = cleanName(c.FormValue("name")); err != nil {
			return err
		}
	}
	if name == before.Name && listed == before.Listed() {
		return nil
	}
	// Getting listed reads all of a player's games, as a download does. Opting out is never refused.
	if listed && !before.Listed() && s.limits.spend(clientOf(c.Request()), transfer) != nil {
		return budgets[request].refusal
	}
	return table.SetProfile(c.Request().Context(), name, listed)
}

// RemoveName takes away the name of every player who has it, and takes them off
// the public lists. In place of a name it takes a link from the lobby or a
// leaderboard. It returns the number of players. Servers may keep running.
func RemoveName(ctx context.Context, db, nameOrLink string) (int, error) {
	s, err := store.OpenExisting(ctx, db)
	if err != nil {
		return 0, err
	}
	name, _ := cleanName(nameOrLink) // a link is too long for a name
	var key string
	if link, err := url.Parse(nameOrLink); err == nil {
		key = path.Base(link.Path)
	}
	n, err := s.RemoveName(ctx, name, key)
	return n, errors.Join(err, s.Close())
}
