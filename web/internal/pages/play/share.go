package play

import (
	"context"
	"net/http"

	templates "live2048/templates/play"
	"live2048/web/internal/present"
	"live2048/web/internal/request"
)

func sharePage(c *request.Context) error {
	view, err := c.OwnView()
	if err != nil {
		return err
	}
	share := present.WatchLink(c.Share(), view.Link)
	return c.Show(http.StatusOK, templates.SharePage(c.Page(), share, view.Undisturbed, c.QueryParams().Has("replaced")))
}

func (h *Pages) replaceLink(c *request.Context) (string, error) {
	return "/share?replaced", c.ChangePlayer(func(ctx context.Context, id int64) error { return h.Store.ReplaceLinks(ctx, id) })
}

// setCheers turns spectators' cheers and invitations on or off.
func (h *Pages) setCheers(c *request.Context) (string, error) {
	return "/share", c.ChangePlayer(func(ctx context.Context, id int64) error {
		return h.Store.SetUndisturbed(ctx, id, c.FormValue("cheers") != "on")
	})
}
