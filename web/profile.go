package web

import (
	"cmp"
	"net/http"

	"live2048/templates"
	"live2048/web/internal/live"
	"live2048/web/internal/plain"
)

func (h *accountPages) profilePage(c *Context) error {
	player, err := c.visitor()
	if err != nil {
		return err
	}
	form := profileOf(player)
	form.Saved, form.Back = c.QueryParams().Has("saved"), plain.Line(c.QueryParam("back"))
	return c.show(http.StatusOK, templates.ProfilePage(c.page(), form))
}

func (h *accountPages) retryProfile(c *Context, status int, reason string) error {
	form := templates.Profile{Name: c.typedName(), Listed: c.FormValue("listed") == "on", Back: plain.Line(c.FormValue("back")), Refusal: reason}
	form.WasName, form.WasListed = plain.Line(c.FormValue("was_name")), c.FormValue("was_listed") == "on"
	if player, err := c.visitor(); err == nil && player.Banned { // in a fault, what was typed comes back all the same
		form.Banned, form.Listed = true, false
	}
	return c.show(status, templates.ProfilePage(c.page(), form))
}

func (h *accountPages) saveProfile(c *Context) (string, error) {
	return localPath(cmp.Or(c.FormValue("back"), "/profile?saved")), c.withTable(func(table *live.Table) error {
		view, listed := table.View(), c.FormValue("listed") == "on"
		if c.unchanged("listed") {
			listed = view.Listed()
		}
		name, err := c.sentName(view.Name)
		if c.unchanged("name") {
			name, err = view.Name, nil
		}
		if err != nil || (name == view.Name && listed == view.Listed()) {
			return err
		}
		return table.SetProfile(c.ctx(), name, listed)
	})
}
