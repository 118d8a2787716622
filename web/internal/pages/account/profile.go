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
	"live2048/web/internal/store"
)

func (h *Pages) profilePage(c *request.Context) error {
	you, err := h.you(c)
	if err != nil {
		return err
	}
	you.Form.Saved, you.Form.Back = c.QueryParams().Has("saved"), plain.Line(c.QueryParam("back"))
	you.SignedOut = c.TakeFlash() == request.FlashSignedOut
	return c.Show(http.StatusOK, templates.ProfilePage(c.Page(), you))
}

// you returns as much as it could read, also beside an error.
func (h *Pages) you(c *request.Context) (*templates.You, error) {
	player, err := c.Visitor()
	if err != nil || player.ID == 0 {
		return &templates.You{}, err
	}
	latest, err := h.Store.Games(c.Ctx(), store.Filter{Player: player}, 0, 1)
	return &templates.You{
		Form: present.Profile(player), PublicName: player.PublicName(), PublicLink: player.PublicLink, Recovery: recoveryOf(player), HasGames: len(latest) > 0,
	}, err
}

func (h *Pages) retryProfile(c *request.Context, status int, reason string) error {
	you, _ := h.you(c) // in a fault, what was typed comes back all the same
	you.Form = ui.Profile{
		Name: c.TypedName(), Listed: c.FormValue("listed") == "on" && !you.Form.Banned, Banned: you.Form.Banned,
		WasName: plain.Line(c.FormValue("was_name")), WasListed: c.FormValue("was_listed") == "on", Back: plain.Line(c.FormValue("back")), Refusal: reason,
	}
	return c.Show(status, templates.ProfilePage(c.Page(), you))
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
