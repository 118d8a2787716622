package account

import (
	"cmp"
	"net/http"

	templates "live2048/templates/account"
	"live2048/templates/ui"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

func profilePage(c *request.Context) error {
	player, err := c.Visitor()
	if err != nil {
		return err
	}
	form := present.Profile(player)
	form.Saved, form.Back = c.QueryParams().Has("saved"), plain.Line(c.QueryParam("back"))
	return c.Show(http.StatusOK, templates.ProfilePage(c.Page(), form))
}

func retryProfile(c *request.Context, status int, reason string) error {
	form := ui.Profile{Name: c.TypedName(), Listed: c.FormValue("listed") == "on", Back: plain.Line(c.FormValue("back")), Refusal: reason}
	form.WasName, form.WasListed = plain.Line(c.FormValue("was_name")), c.FormValue("was_listed") == "on"
	if player, err := c.Visitor(); err == nil && player.Banned { // in a fault, what was typed comes back all the same
		form.Banned, form.Listed = true, false
	}
	return c.Show(status, templates.ProfilePage(c.Page(), form))
}

func saveProfile(c *request.Context) (string, error) {
	return request.LocalPath(cmp.Or(c.FormValue("back"), "/profile?saved")), c.WithTable(func(table *live.Table) error {
		view, listed := table.View(), c.FormValue("listed") == "on"
		if c.Unchanged("listed") {
			listed = view.Listed()
		}
		name, err := c.SentName(view.Name)
		if c.Unchanged("name") {
			name, err = view.Name, nil
		}
		if err != nil || (name == view.Name && listed == view.Listed()) {
			return err
		}
		return table.SetProfile(c.Ctx(), name, listed)
	})
}
