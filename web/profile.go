package web

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/store"
)

func profileOf(p *store.Player) templates.Profile {
	return templates.Profile{Name: p.Name, Listed: p.Listed(), WasName: p.Name, WasListed: p.Listed(), Banned: p.Banned}
}

func (s *server) profilePage(c echo.Context) error {
	player, err := s.visitor(c)
	if err != nil {
		return err
	}
	form := profileOf(player)
	form.Saved, form.Back = c.QueryParams().Has("saved"), plain.Line(c.QueryParam("back"))
	return render(c, http.StatusOK, templates.ProfilePage(s.page(c), form))
}

func (s *server) retryProfile(c echo.Context, status int, reason string) error {
	form := templates.Profile{Name: typedName(c), Listed: c.FormValue("listed") == "on", Back: plain.Line(c.FormValue("back")), Refusal: reason}
	form.WasName, form.WasListed = plain.Line(c.FormValue("was_name")), c.FormValue("was_listed") == "on"
	if player, err := s.visitor(c); err == nil && player.Banned { // in a fault, what was typed comes back all the same
		form.Banned, form.Listed = true, false
	}
	return render(c, status, templates.ProfilePage(s.page(c), form))
}

// unchanged reports whether a field is as its page showed it. It is then not saved, as another page may have changed it since.
func unchanged(c echo.Context, field string) bool {
	return c.Request().PostForm.Has("was_"+field) && c.FormValue("was_"+field) == c.FormValue(field)
}

func (s *server) saveProfile(c echo.Context) (string, error) {
	return localPath(cmp.Or(c.FormValue("back"), "/profile?saved")), s.withTable(c, func(table *live.Table) error {
		view, listed := table.View(), c.FormValue("listed") == "on"
		if unchanged(c, "listed") {
			listed = view.Listed()
		}
		name, err := sentName(c, view.Name)
		if unchanged(c, "name") {
			name, err = view.Name, nil
		}
		if err != nil || (name == view.Name && listed == view.Listed()) {
			return err
		}
		return table.SetProfile(c.Request().Context(), name, listed)
	})
}
