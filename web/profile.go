package web

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"live2048/templates"
	"live2048/web/internal/limit"
	"live2048/web/internal/store"
)

func profileOf(p *store.Player) templates.Profile {
	return templates.Profile{Name: p.Name, Listed: p.Listed()}
}

func (s *server) profilePage(c echo.Context) error {
	player, err := s.visitor(c)
	if err != nil {
		return err
	}
	form := profileOf(player)
	form.Saved, form.Back = c.QueryParams().Has("saved"), c.QueryParam("back")
	return render(c, http.StatusOK, templates.ProfilePage(s.page(c), form))
}

func (s *server) retryProfile(c echo.Context, status int, reason string) error {
	form := templates.Profile{Name: typedName(c), Listed: c.FormValue("listed") == "on", Back: c.FormValue("back"), Refusal: reason}
	return render(c, status, templates.ProfilePage(s.page(c), form))
}

func (s *server) saveProfile(c echo.Context) (string, error) {
	ctx, next := c.Request().Context(), localPath(cmp.Or(c.FormValue("back"), "/profile?saved"))
	view, err := s.ownView(c)
	if err != nil {
		return "", err
	}
	listed := c.FormValue("listed") == "on"
	name, err := sentName(c, view.Name)
	if err != nil || (name == view.Name && listed == view.Listed()) {
		return next, err
	}
	// Getting listed reads all of a player's games, as a download does. Opting out is never refused.
	if listed && !view.Listed() && s.spend(c, limit.Transfer) != nil {
		return "", limit.ErrRequests
	}
	if err := s.store.SetProfile(ctx, view.ID, name, listed); err != nil {
		return "", err
	}
	s.hub.CatchUp(ctx, view.ID)
	return next, nil
}
