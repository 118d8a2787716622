package web

import (
	"net/http"

	"live2048/web/internal/api"
	"live2048/web/internal/play"
)

func (h *playPages) apiNewPlayer(c *Context) error {
	setup, err := h.apiSetup(c)
	if err != nil {
		return err
	}
	id, token, err := h.hub.CreatePlayer(c.ctx(), setup, true)
	if err != nil {
		return err
	}
	player, err := h.store.Player(c.ctx(), id)
	if err != nil {
		return err
	}
	watch := withLink(c.share(), player.Link).URL
	return c.JSON(http.StatusOK, api.Player{Token: token, Watch: watch})
}

func (h *playPages) apiStartGame(c *Context) error {
	setup, err := h.apiSetup(c)
	if err != nil {
		return err
	}
	_, view, err := c.startGame(setup)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, stateOf(view, play.Owner, c.now()))
}

// apiSetup reads the fields of a new game.
func (h *playPages) apiSetup(c *Context) (play.Setup, error) {
	if err := c.parseAPIForm("rules", "size", "position"); err != nil {
		return play.Setup{}, err
	}
	return c.parseSetup(c.FormValue("rules"), c.FormValue("size"), c.FormValue("position"))
}
