package web

import (
	"context"
	"net/http"

	"live2048/templates"
)

func (h *playPages) sharePage(c *Context) error {
	view, err := c.ownView()
	if err != nil {
		return err
	}
	share := withLink(c.share(), view.Link)
	return c.show(http.StatusOK, templates.SharePage(c.page(), share, c.QueryParams().Has("replaced")))
}

func (h *playPages) replaceLink(c *Context) (string, error) {
	return "/share?replaced", c.changePlayer(func(ctx context.Context, id int64) error { return h.store.ReplaceLinks(ctx, id) })
}
