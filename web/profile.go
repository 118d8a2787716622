package web

import (
	"cmp"
	"net/http"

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

// isListed is for a page that merely offers less to a listed player.
func (s *server) isListed(c echo.Context) bool {
	seat, err := s.visitorSeat(c)
	return err == nil && seat.Listed()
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
	return s.endForm(c, err, localPath(cmp.Or(form.Back, "/profile?saved")), func(status int, reason string) error {
		form.Refusal = reason
		return render(c, status, templates.ProfilePage(s.page(c), form))
	})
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
